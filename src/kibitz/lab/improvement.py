"""Did it help? A comparison, the changed cards on either side of it, and a plain answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import hypot
from typing import Literal, TypedDict

from kibitz.lab.audit.conduct import Auditor, Progress
from kibitz.lab.audit.things import Thing
from kibitz.lab.audit.uses import rows_of
from kibitz.lab.audit.verdicts import SURE, Verdicts
from kibitz.lab.audit.wording import Wording
from kibitz.lab.comparison import Comparison, Measure, written
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.simulate import Stopped
from kibitz.lab.skill import are_poor

LEAST_GAIN = 0.01
OUTWEIGHS = 2
"""In squared distances from an even share."""
WINS = ("seat/", "faction/")
CHIPS = ("chips/seat/", "chips/faction/")
FLAWS = {
    "too_strong": "too strong",
    "dominant_strategy": "always the right choice",
    "useless": "not worth choosing",
    "unreachable": "out of reach",
}
ANSWERS = {
    "yes": "Yes, it helped.",
    "no": "No, it made things worse.",
    "partly": "Partly: some things are better, and some are worse.",
    "neither": "It made a difference, but neither for better nor for worse.",
    "same": "It made no difference that shows.",
    "unknown": "No verdict: these bots play no better than at random.",
}

Effect = Literal["better", "worse", "neither"]


class Reason(TypedDict):
    """Something that differs, or a flaw that remains."""

    effect: Effect
    text: str


class Answer(TypedDict):
    """``word`` is a key of ``ANSWERS``."""

    word: str
    text: str
    reasons: list[Reason]


@dataclass(frozen=True)
class Showing:
    """How a card did under one pack. ``worth`` is in words."""

    thing: Thing
    name: str
    verdict: str | None
    worth: str | None
    unit: str


@dataclass(frozen=True)
class ChangedCard:
    """A row that differs between the packs. One that was added has no ``before``."""

    id: str
    name: str
    before: Showing | None
    after: Showing | None


def changed_rows(a: Job, b: Job) -> list[str]:
    """The ids of those that differ, or that only one of the packs has."""
    old, new = rows_of(a.open()), rows_of(b.open())
    return [name for name in new | old if old.get(name) != new.get(name)]


def changed_cards(
    a: Job,
    b: Job,
    changed: list[str],
    crew: Crew,
    seconds: float,
    progress: Progress = lambda stage, players: None,
) -> list[ChangedCard] | None:
    """The jobs' experts experiment for so long each. None if that came to nothing."""
    sides: list[dict[str, Showing]] = []
    with suppress(Stopped):
        for job in (a, b) if changed else ():
            sitting = Auditor(crew, progress, None).sit(job, seconds, True, changed)
            if sitting and sitting.is_sound:
                verdicts = Verdicts(job.open(), sitting.evidence, sitting.careless)
                sides.append(_showings(verdicts, Wording(sitting, verdicts)))
    if changed and len(sides) < 2:
        return None
    pairs = [(name, sides[0].get(name), sides[1].get(name)) for name in changed]
    return [
        ChangedCard(name, either.name, before, after)
        for name, before, after in pairs
        if (either := after or before)
    ]


def _showings(verdicts: Verdicts, wording: Wording) -> dict[str, Showing]:
    return {
        thing.use.id: Showing(
            thing,
            wording.name(thing),
            verdicts.verdict(thing),
            wording.amount(thing.without) if thing.without.is_known else None,
            wording.unit,
        )
        for thing in verdicts.things
        if thing.table
    }


def answer_to(comparison: Comparison, cards: list[ChangedCard] | None, after: Job) -> Answer:
    """The changed cards come first among its reasons."""
    even = 1 / len(after.bots) if len(after.bots) > 1 and not after.open().cooperative else None
    reasons = [reason for card in cards or [] for reason in _of_card(card)]
    reasons += _of_measures(comparison["measures"], even)
    reasons += _of_broken_matches(comparison)
    effects = {each["effect"] for each in reasons}
    if any(are_poor(side["skill"]) for side in (comparison["a"], comparison["b"])):
        word, reasons = "unknown", [Reason(effect="neither", text=r["text"]) for r in reasons]
    elif "better" in effects:
        word = "partly" if "worse" in effects else "yes"
    else:
        word = "no" if "worse" in effects else "neither" if reasons else "same"
    if cards is None:
        reasons.append(Reason(effect="neither", text="The changed cards were not examined."))
    return Answer(word=word, text=ANSWERS[word], reasons=reasons)


def _of_broken_matches(comparison: Comparison) -> Iterator[Reason]:
    """Crashes on one side alone; and stalemates that cut the comparison short."""
    sides = comparison["a"], comparison["b"]
    troubles = {"Some matches crash": ["crashed" in each for each in sides]}
    if comparison.get("given_up"):
        endless = [each["stalemates"]["count"] if "stalemates" in each else 0 for each in sides]
        troubles["The matches never end"] = [count == max(endless) for count in endless]
    for text, (before, after) in troubles.items():
        if before != after:
            when = "after" if after else "before"
            yield Reason(
                effect="worse" if after else "better", text=f"{text}, but only {when} the change."
            )


def _of_card(card: ChangedCard) -> Iterator[Reason]:
    was, now = (
        FLAWS.get(side.verdict or "") if side else None for side in (card.before, card.after)
    )
    shift = _shift(card.before.thing, card.after.thing) if card.before and card.after else ""
    if now and now != was and (shift or not card.before):  # luck alone may bring or take a verdict
        yield Reason(effect="worse", text=f"{card.name} is now {now}.{shift}")
    elif now:
        yield Reason(effect="neither", text=f"{card.name} is {'still ' * bool(was)}{now}.{shift}")
    elif was and (shift or not card.after):
        yield Reason(effect="better", text=f"{card.name} is no longer {was}.{shift}")
    elif shift:
        yield Reason(effect="neither", text=f"{card.name} plays differently.{shift}")


def _shift(before: Thing, after: Thing) -> str:
    """A sentence on the plainest way in which its play differs, beyond luck."""
    if abs(after.offered - before.offered) > 0.25:
        return (
            f" It is on offer in {after.offered:.0%} of matches, and was in {before.offered:.0%}."
        )
    was, now = before.pick_rate, after.pick_rate
    if was is not None and now is not None:
        error = hypot(*(0.5 / each.choices**0.5 for each in (before, after)))
        if abs(now - was) > max(0.1, SURE * error):
            return f" It is picked {now:.0%} of the time, and was {was:.0%}."
    gain = after.without.mean - before.without.mean
    if abs(gain) > SURE * hypot(before.without.error, after.without.error):
        return f" It is worth {'more' if gain > 0 else 'less'} than before."
    return ""


def _of_measures(measures: list[Measure], even: float | None) -> Iterator[Reason]:
    """Those that differ, the weightiest first."""
    differing = [each for each in measures if each["significant"]]
    telling = [each for each in differing if not each["name"].startswith("points/")] or differing
    for each in sorted(telling, key=lambda each: -abs(_gain(each, even))):
        gain = _gain(each, even)
        effect: Effect = "better" if gain > 0 else "worse"
        if abs(gain) <= LEAST_GAIN or _is_side_effect(each, measures, even):
            effect = "neither"
        text = f"{each['label']}: from {written(each, each['a'])} to {written(each, each['b'])}."
        yield Reason(effect=effect, text=text)


def _gain(measure: Measure, even: float | None) -> float:
    before, after = _gaps(measure, even)
    return before - after


def _gaps(measure: Measure, even: float | None) -> tuple[float, float]:
    """How far it is from its ideal, if it has one, before and after."""
    name, a, b = measure["name"], measure["a"], measure["b"]
    if name.startswith(WINS) and even is not None:
        return abs(a - even), abs(b - even)
    if name.startswith(CHIPS) or name in ("ending/stalemate", "ending/limit"):
        return abs(a), abs(b)
    return 0.0, 0.0


def _is_side_effect(measure: Measure, measures: list[Measure], even: float | None) -> bool:
    """What one seat or faction wins, the others lose: so they are weighed together."""
    family = tuple(each for each in WINS + CHIPS if measure["name"].startswith(each))
    gaps = [_gaps(each, even) for each in measures if each["name"].startswith(family)]
    shifts = [(before**2 - after**2) * _gain(measure, even) for before, after in gaps]
    along = sum(shift for shift in shifts if shift > 0)
    against = -sum(shift for shift in shifts if shift < 0)
    return against > OUTWEIGHS * along
