"""The challenge and its odds as everybody may see them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from kibitz.engine import SPECTATOR
from kibitz.engine.commands import DOT, Summary, Words
from kibitz.games.szilank.rules import checks
from kibitz.games.szilank.rules.advice import PartAdvice, advise_group, advise_job
from kibitz.games.szilank.rules.records import Challenge, Character, Part
from kibitz.games.szilank.rules.sheets import sheet_of
from kibitz.games.szilank.rules.state import Position
from kibitz.games.szilank.rules.terms import SINGLE, TEAMWORK, signed


def chance(fraction: str | None, words: Words) -> str:
    """Odds, or a question mark where they are hidden."""
    return "?" if fraction is None else words.percent(Fraction(fraction))


def board(position: Position, words: Words) -> Summary:
    """The challenge that is open, or else the party."""
    challenge = position.pending()
    if challenge is None:
        lines = [sheet(position, each, words) for each in position.characters]
        return Summary(words.text("chat.party"), lines or [words.text("chat.no_party")])
    if challenge.kind == TEAMWORK:
        return _job(position, challenge, words)
    return _group(position, challenge, words)


def sheet(position: Position, character: Character, words: Words) -> str:
    """A character on one line."""
    written = sheet_of(position.numbers, character) or "—"
    return words.fact(character.name, words.named(written))


def standing(member: Mapping[str, Any], words: Words, key: str = "chat.standing") -> str:
    """G9: why a member counts or does not, and the odds without them."""
    text = words.text(key, member)
    if member["without"] is None:
        return text
    return text + DOT + words.text("chat.without", {"chance": chance(member["without"], words)})


def _group(position: Position, challenge: Challenge, words: Words) -> Summary:
    advice = advise_group(position, challenge, SPECTATOR)
    posed = {"kind": challenge.kind, "skill": challenge.skill, "attribute": challenge.attribute}
    target = "?" if challenge.hidden else challenge.target
    lines = [words.text("chat.challenge", posed | {"target": target})]
    if advice["roller"] is None:
        lines.append(words.text("refusal.nobody_can"))
    else:
        roll = {"name": advice["roller"], "value": signed(advice["value"] or 0)}
        odds = [] if advice["success"] is None else [chance(advice["success"], words)]
        lines.append(DOT.join([words.text("chat.rolls", roll), *odds]))
    if challenge.kind == SINGLE:
        return Summary(words.named(challenge.title), lines)
    if advice["coordinator"]:
        leader = {"name": advice["coordinator"], "limit": advice["limit"]}
        lines.append(words.text("chat.coordinator", leader))
    members = [standing(each, words) for each in advice["members"]]
    return Summary(words.named(challenge.title), lines, [(words.text("chat.who_counts"), members)])


def _job(position: Position, challenge: Challenge, words: Words) -> Summary:
    advice = advise_job(position, challenge, SPECTATOR)
    if not challenge.parts:
        return Summary(words.named(challenge.title), [words.text("chat.no_parts")])
    time = {"hours": advice["hours"], "solo": advice["solo_hours"]}
    lines = [words.text("chat.job", time | {"chance": chance(advice["success"], words)})]
    parts = [
        _part(challenge, part, told, words)
        for part, told in zip(challenge.parts, advice["parts"], strict=True)
    ]
    members = [
        standing(each, words, "chat.overloaded" if each["overloaded"] else "chat.worker")
        for each in advice["members"]
    ]
    sections = [(words.text("chat.parts"), parts), (words.text("chat.team"), members)]
    return Summary(words.named(challenge.title), lines, sections)


def _part(challenge: Challenge, part: Part, advice: PartAdvice, words: Words) -> str:
    target = "?" if advice["target"] is None else advice["target"]
    needs = {"name": part.name, "skill": part.skill, "target": target, "hours": part.hours}
    said = [words.text("chat.part", needs), *([words.named(part.feat)] if part.feat else [])]
    if part.dropped:
        said.append(words.text("chat.dropped"))
    elif part.roll is not None:
        mark = "?" if part.roll.secret else "✓" if checks.is_success(part.roll.grade) else "✗"
        said.append(f"{part.roll.name} {mark}")
    elif advice["gap"]:
        said.append("⚠ " + words.text(f"gap.{advice['gap']}"))
    else:
        bid = advice["bids"][challenge.members.index(part.member)]
        said.append(f"{part.member} {chance(bid['success'], words)}")
    return DOT.join(said)
