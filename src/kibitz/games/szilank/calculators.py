"""``szilank.group`` and ``szilank.teamwork``."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from kibitz.engine import Calculator, InputError, Schema
from kibitz.games.szilank.rules import checks
from kibitz.games.szilank.rules.group_checks import (
    Member,
    coordinator,
    form_group,
    values_without_each,
)
from kibitz.games.szilank.rules.numbers import Numbers
from kibitz.games.szilank.rules.records import Challenge, Character, Part
from kibitz.games.szilank.rules.teamwork import NO_CHANCE, NO_FEAT, NO_SKILL, Job
from kibitz.games.szilank.rules.terms import MOST_MODIFIER, TEAMWORK

MOST_IN_GROUP = 100
MOST_IN_TEAM = 20
MOST_PARTS = 50

GROUP_EXAMPLE = {"mode": "weakest_link", "target": 9, "totals": "4 5 6 7"}
TEAMWORK_EXAMPLE = {
    "members": [
        {"name": "Réka", "skills": {"mechanics": 6, "carpentry": 3}, "feats": ["traps"]},
        {"name": "Botond", "skills": {"carpentry": 5}, "attributes": {"strength": 3}},
    ],
    "parts": [
        {"name": "Cage", "skill": "carpentry", "attribute": "strength", "target": 12, "hours": 5},
        {"name": "Trigger", "skill": "mechanics", "target": 9, "hours": 3, "feat": "traps"},
    ],
}
GAPS = {
    NO_SKILL: 'Nobody has the skill for "{}".',
    NO_FEAT: 'Nobody with the skill for "{}" has its feat.',
    NO_CHANCE: 'Nobody can reach the target of "{}".',
}


def _typed_totals(given: object) -> object:
    if isinstance(given, int):
        return [given]
    if not isinstance(given, str):
        return given
    words = re.findall(r"[^\s,;]+", given.replace("\N{MINUS SIGN}", "-"))
    if not all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words):
        raise ValueError('should be whole numbers, such as "4 5 6 7"')
    return [int(word) for word in words]


Name = Annotated[str, Field(min_length=1, max_length=100)]
Totals = Annotated[list[StrictInt], BeforeValidator(_typed_totals), Field(max_length=MOST_IN_GROUP)]
Ratings = Annotated[dict[Name, StrictInt], Field(max_length=200)]


class MemberInput(Schema):
    """A member of a group."""

    name: Name
    skill: StrictInt
    attribute: StrictInt = 0
    coordinator: StrictInt | None = None


class GroupInput(Schema):
    """A group, as ``members``; or as bare ``totals``, with the rank of its ``coordinator``."""

    mode: Literal["weakest_link", "help"]
    target: StrictInt
    members: Annotated[list[MemberInput], Field(max_length=MOST_IN_GROUP)] = Field(
        default_factory=list
    )
    totals: Totals = Field(default_factory=list)
    coordinator: StrictInt = 0
    bonus: Annotated[StrictInt, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = 0

    @model_validator(mode="after")
    def _one_group(self) -> Self:
        if bool(self.members) == bool(self.totals):
            raise ValueError('give either "members" or "totals", with at least one in it')
        if self.members and self.coordinator:
            raise ValueError('with "members", give "coordinator" to the member who has the feat')
        return self


class WorkerInput(Schema):
    """A member of a team. A skill or an attribute that is left out is 0."""

    name: Name
    skills: Ratings = Field(default_factory=dict)
    attributes: Ratings = Field(default_factory=dict)
    feats: Annotated[list[Name], Field(max_length=200)] = Field(default_factory=list)


class PartInput(Schema):
    """A part of the job, with its ``skill``; or with the ``totals`` of those who can do it."""

    name: Name
    skill: Name | None = None
    totals: Ratings | None = None
    attribute: Annotated[str, Field(max_length=100)] = ""
    target: StrictInt
    hours: Annotated[StrictInt, Field(ge=0, le=1_000_000)]
    feat: Annotated[str, Field(max_length=100)] | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.skill is None) == (self.totals is None):
            raise ValueError('give either "skill" or "totals"')
        return self


class TeamworkInput(Schema):
    """A team and a job."""

    members: Annotated[list[WorkerInput], Field(min_length=1, max_length=MOST_IN_TEAM)]
    parts: Annotated[list[PartInput], Field(min_length=1, max_length=MOST_PARTS)]
    max_parts: Annotated[StrictInt, Field(ge=1)] | None = None


def calculators(numbers: Numbers) -> list[Calculator[Any]]:
    """Both calculators, for a pack's numbers."""
    return [
        Calculator("szilank.group", GroupInput, partial(_group, numbers), GROUP_EXAMPLE),
        Calculator(
            "szilank.teamwork", TeamworkInput, partial(_teamwork, numbers), TEAMWORK_EXAMPLE
        ),
    ]


def _group(numbers: Numbers, given: GroupInput) -> dict[str, object]:
    _within("target", given.target, 1, numbers.highest_target)
    members = _members(numbers, given) if given.members else _from_totals(numbers, given)
    group = form_group(numbers, given.mode, members)
    value, leader = group.value(), coordinator(numbers, members)

    def chance(value: int | None, target: int = given.target) -> Fraction:
        return (
            Fraction(0) if value is None else checks.chance_of(numbers, value + given.bonus, target)
        )

    without = values_without_each(numbers, given.mode, members)
    output: dict[str, object] = {
        "roller": group.roller and group.roller.name,
        "modifier": group.modifier + given.bonus,
        "value": None if value is None else value + given.bonus,
        "success": chance(value),
        "limit": group.limit,
        "coordinator": leader.name if leader and given.members else None,
        "members": [
            {"name": member.name, "total": member.total, "role": role, "without": chance(rest)}
            for member, role, rest in zip(members, group.roles, without, strict=True)
        ],
        "targets": numbers.targets,
        "by_target": {target: chance(value, target) for target in numbers.targets.values()},
    }
    if value is None:
        return output | {"reason": "Nobody knows the skill, so nobody can help."}
    return output | {
        "faces": checks.faces(numbers, value + given.bonus, given.target),
        "margins": checks.margins(numbers, value + given.bonus, given.target),
    }


def _members(numbers: Numbers, given: GroupInput) -> list[Member]:
    low, high = numbers.lowest_attribute, numbers.highest_attribute
    for place, each in enumerate(given.members):
        where = f"members.{place}"
        _within(f"{where}.skill", each.skill, 0, numbers.highest_skill)
        _within(f"{where}.attribute", each.attribute, low, high)
        _within(f"{where}.coordinator", each.coordinator or 0, 0, numbers.coordinator_ranks)
    return [
        Member(each.name, each.skill, each.attribute + each.skill, each.coordinator or 0)
        for each in given.members
    ]


def _from_totals(numbers: Numbers, given: GroupInput) -> list[Member]:
    """Whoever types totals has left out those who lack the skill, and an unskilled Coordinator."""
    _within("coordinator", given.coordinator, 0, numbers.coordinator_ranks)
    for total in given.totals:
        _total_within(numbers, "totals", total)
    return [
        Member(f"#{number}", numbers.highest_skill, total, given.coordinator)
        for number, total in enumerate(given.totals, 1)
    ]


def _teamwork(numbers: Numbers, given: TeamworkInput) -> dict[str, object]:
    job = _job(numbers, given)
    job.propose()
    for part in job.parts:
        part.member = part.proposed
    gaps = {part.name: gap for part in job.parts if (gap := job.gap(part))}
    reasons = [GAPS[gap].format(name) for name, gap in gaps.items()]
    if spare := [part.name for part in job.parts if not part.member and part.name not in gaps]:
        left = ", ".join(f'"{name}"' for name in spare)
        reasons.append(f"With at most {given.max_parts} each, nobody is free for {left}.")
    output: dict[str, object] = {
        "assignment": {part.name: part.member for part in job.parts if part.member},
        "success": job.success(),
        "hours": job.hours(),
        "solo_hours": job.solo_hours(),
        "hours_proved": job.challenge.proved,
        "gaps": list(gaps),
        "chances": {p.name: job.chance(doer, p) for p in job.parts if (doer := job.doer(p))},
    }
    if reasons:
        output["reason"] = " ".join(reasons)
    if not job.challenge.proved:
        output["note"] = "The chance is the best there is. The time is not proved the shortest."
    return output


def _job(numbers: Numbers, given: TeamworkInput) -> Job:
    _distinct("members", (each.name for each in given.members))
    _distinct("parts", (each.name for each in given.parts))
    members = []
    for place, each in enumerate(given.members):
        for name, rating in each.skills.items():
            _within(f"members.{place}.skills.{name}", rating, 0, numbers.highest_skill)
        for name, rating in each.attributes.items():
            low, high = numbers.lowest_attribute, numbers.highest_attribute
            _within(f"members.{place}.attributes.{name}", rating, low, high)
        member = Character(each.name)
        member.skills, member.attributes, member.feats = each.skills, each.attributes, each.feats
        members.append(member)
    challenge = Challenge(TEAMWORK, "", [member.name for member in members])
    challenge.limit = min(given.max_parts or 0, len(given.parts))
    for place, part in enumerate(given.parts):
        _within(f"parts.{place}.target", part.target, 1, numbers.highest_target)
        skill, attribute = part.skill, part.attribute
        if skill is None:
            skill = attribute = f"parts.{place}.totals"
            _rate_by_totals(numbers, members, skill, part.totals or {})
        challenge.parts.append(
            Part(part.name, skill, attribute, part.target, part.hours, part.feat or "")
        )
    return Job(numbers, challenge, members)


def _rate_by_totals(
    numbers: Numbers, members: list[Character], key: str, totals: dict[str, int]
) -> None:
    """Give those who are named just enough of a skill, and the rest as an attribute."""
    named = {member.name: member for member in members}
    for name, total in totals.items():
        if name not in named:
            raise InputError("bad_input", f'The input "{key}" names "{name}", who is no member.')
        _total_within(numbers, f"{key}.{name}", total)
        named[name].skills[key] = numbers.least_skill
        named[name].attributes[key] = total - numbers.least_skill


def _total_within(numbers: Numbers, name: str, total: int) -> None:
    _within(
        name, total, numbers.lowest_attribute, numbers.highest_attribute + numbers.highest_skill
    )


def _within(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError.out_of_range(name, value, low, high)


def _distinct(what: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError("bad_input", f'Two {what} are called "{name}". Rename one.')
