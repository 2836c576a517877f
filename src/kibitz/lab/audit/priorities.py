"""Which experiments are worth repeating."""

from collections.abc import Collection
from math import exp, sqrt

from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.things import Thing
from kibitz.lab.audit.verdicts import HARMLESS, STRONG, SURE, Verdicts

PRECISE = 0.0125
"""A standard error, as a share of a swing."""
MOST_FAVOUR = 3.0
FEWEST_SHARING = 4


def urgencies(verdicts: Verdicts, focus: Collection[str] = ()) -> dict[Restriction, float]:
    """How much more each is wanted. One that is precise enough is left out.

    Up to half of them go to the items that seem too strong or useless, but not surely.
    """
    found, suspects = {}, set()
    for thing in verdicts.things:
        for forced, cost in ((False, thing.without), (True, thing.always)):
            restriction = Restriction(thing.use, forced)
            if verdicts.census.bites[restriction] and cost.error > PRECISE * verdicts.swing:
                weight = 0.5 if forced else min(max(1.0, thing.favour), MOST_FAVOUR)
                doubt = _doubt(verdicts, thing, forced) + 3 * (thing.use.id in focus)
                found[restriction] = weight / sqrt(4 + cost.pairs) + doubt
                if _is_suspect(verdicts, thing, forced):
                    suspects.add(restriction)
    share = sum(found.values()) / max(FEWEST_SHARING, len(suspects))
    return {each: urgency + share * (each in suspects) for each, urgency in found.items()}


def _is_suspect(verdicts: Verdicts, thing: Thing, forced: bool) -> bool:
    if not (thing.table and thing.is_plain) or verdicts.is_too_strong(thing):
        return False
    if forced:
        is_open = thing.always.at_most() > 0 and not verdicts.gains_nothing_if_forced(thing)
        return is_open and verdicts.is_neglected(thing)
    return max(thing.without.mean, verdicts.likely[thing.use].mean) > verdicts.bar(thing)


def _doubt(verdicts: Verdicts, thing: Thing, forced: bool) -> float:
    """From 0 to 1: how near a verdict is to turning on this experiment."""
    harmless = HARMLESS * verdicts.swing
    if verdicts.may_dominate(thing) and not verdicts.is_dominant(thing):
        cost = verdicts.loss_if_always(thing) if forced else thing.without
        return _nearness(cost, harmless if forced else STRONG * verdicts.swing)
    if forced:
        wanted = verdicts.may_be_useless(thing) and thing.always.at_least(SURE) < 0
        return _nearness(thing.always, -harmless) if wanted else 0.0
    likely, bar = verdicts.likely[thing.use], verdicts.bar(thing)
    if not (thing.table and thing.is_plain) or (thing.favour < 1 and likely.mean < bar):
        return 0.0
    if likely.mean > bar and not verdicts.is_too_strong(thing):
        return 1.0
    return _nearness(likely, bar) ** 2


def _nearness(cost: Cost, mark: float) -> float:
    return exp(-(((cost.mean - mark) / max(cost.error, 1e-9)) ** 2) / 8)
