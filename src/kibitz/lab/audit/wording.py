"""How an audit speaks of a card, a piece or an action."""

from statistics import median

from kibitz.lab.audit.conduct import Sitting
from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.things import Thing
from kibitz.lab.audit.uses import rows_of
from kibitz.lab.audit.verdicts import Verdicts
from kibitz.lab.names import Names
from kibitz.lab.summary import Average
from kibitz.lab.tally import CHIPS

MOST_ODD_CELLS = 3
LOW_DEMAND = 0.7


class Wording:
    """A payoff is told in points of win share, or else in chips. ``scale`` turns it into those."""

    def __init__(self, sitting: Sitting, verdicts: Verdicts) -> None:
        game, tally = sitting.run.job.open(), sitting.run.tally
        self.names, self._rows = Names(game), rows_of(game)
        self._sitting, self._verdicts = sitting, verdicts
        self.unit, self.scale, self._places = "points of win share", 100.0, 0
        if tally.unit() == CHIPS:
            seat, won = next(iter(tally.seats.items()))
            chips = Average.of("", tally.scores_by("seat")[str(seat)]).spread
            self.unit, self._places = "chips", 2
            self.scale = chips / max(Average.of("", won).spread, 1e-9)

    def name(self, thing: Thing) -> str:
        """As at the table."""
        use = thing.use
        if use.id in self._rows and use.key not in self.names.messages.texts:
            named = self._rows[use.id][1].get("name")
            return named if isinstance(named, str) and named else self.names.thing(use.key)
        return self.names.thing(use.key)

    def kind(self, thing: Thing) -> str:
        """The heading of its peers."""
        table = thing.table and thing.table.replace("_", " ").capitalize()
        return table or self.names.family(thing.use.family)

    def amount(self, cost: Cost) -> str:
        """With its 95% margin, and no unit."""
        mean, margin = (f"{self.scale * n:z.{self._places}f}" for n in (cost.mean, 2 * cost.error))
        return f"{mean} ± {margin}".replace("-", "\N{MINUS SIGN}")

    def of(self, thing: Thing, kind: str) -> tuple[str, str, str]:
        """A finding's headline, its evidence, and what to try."""
        name = self._in_a_sentence(thing)
        if kind == "too_strong":
            advice = f"Weaken it, or make it dearer or rarer.{self._odd_cells(thing)}"
            return f"{name} is too strong", self._strength(thing), advice
        if kind == "dominant_strategy":
            advice = "Weaken it, or make another choice better in some situations."
            return f"Always choosing {name} loses nothing", self._dominance(thing), advice
        if kind == "useless":
            idle = self._verdicts.does_nothing(thing)
            text = f"{name} {'seems to do nothing' if idle else 'is not worth choosing'}"
            advice = f"Strengthen it, make it cheaper, or cut it.{self._odd_cells(thing)}"
            return text, self._weakness(thing), advice
        how = "hardly ever" if thing.offered or thing.offered_at_random else "never"
        advice = f"Ask less for it, or cut it.{self._odd_cells(thing)}"
        return f"{name} can {how} be chosen", self._absence(thing), advice

    def _in_a_sentence(self, thing: Thing) -> str:
        """A word may be the answer to more than one question."""
        if thing.table:
            return self.name(thing)
        uses = [each.use for each in self._verdicts.things]
        actions = [each for each in uses if not each.action and each.id == thing.use.action]
        within = "".join(f" in “{self.names.thing(each.key)}”" for each in actions[:1])
        return f"“{self.name(thing)}”{within}"

    def _picked(self, thing: Thing) -> str:
        if not thing.choices:
            return "The only other choice was ever to pass."
        usual = f" and the rest of its kind get {thing.due / thing.choices:.0%}"
        rate = thing.picks / thing.choices
        picked = "under 1%" if 0 < rate < 0.01 else f"{rate:.0%}"
        return (
            f"It was picked in {picked} of {thing.choices:,} chances, "
            f"where an even share is {thing.even / thing.choices:.0%}"
            f"{usual * (thing.demand < LOW_DEMAND)}."
        )

    def _strength(self, thing: Thing) -> str:
        if thing.always.mean < -thing.without.mean:
            gain = self.amount(thing.always.times(-1))
            tried = f"A player who is made to take it gains {gain} {self.unit}"
            return f"{tried}, in {thing.always.pairs:,} experiments. {self._picked(thing)}"
        has_kin = any(each.kind == thing.kind for each in self._verdicts.peers(thing))
        others = "of its kind" if has_kin else "other things"
        peers = f"{self.scale * max(0, self._verdicts.peers_worth(thing)):.{self._places}f}"
        return (
            f"A player who wants it and may not have it loses {self.amount(thing.without)} "
            f"{self.unit}, in {thing.without.pairs:,} experiments. For most {others} that is "
            f"{peers} or less. {self._picked(thing)}"
        )

    def _dominance(self, thing: Thing) -> str:
        decisions = thing.choices / self._verdicts.census.decisions
        return (
            f"A player who must take it at every chance loses "
            f"{self.amount(self._verdicts.loss_if_always(thing))} {self.unit} against free play, "
            f"and one who may not loses {self.amount(thing.without)}. "
            f"That settles {decisions:.0%} of all decisions."
        )

    def _weakness(self, thing: Thing) -> str:
        idle = "Choosing it changed nothing but what any of its kind would. "
        return (
            f"{idle * self._verdicts.does_nothing(thing)}{self._picked(thing)} A player who is "
            f"made to take it loses {self.amount(thing.always)} {self.unit}, in "
            f"{thing.always.pairs:,} experiments."
        )

    def _absence(self, thing: Thing) -> str:
        census, careless = self._verdicts.census, self._sitting.careless.census
        refusals = census.refusals + careless.refusals
        reasons = [(n, why) for (_, name, why), n in refusals.items() if name == thing.use.id]
        told = (
            f"It could be chosen in {census.offered[thing.use.id]:,} of the Strong bot's "
            f"{census.matches:,} matches, and in {careless.offered[thing.use.id]:,} of "
            f"{careless.matches:,} at random."
        )
        if not reasons:
            return told
        reason = self.names.messages.text(f"refusal.{max(reasons)[1]}")
        return told if "{" in reason else f"{told} The usual refusal: “{reason}”"

    def _odd_cells(self, thing: Thing) -> str:
        """Its numbers that lie outside those of all the other rows of its table."""
        table, row = self._rows.get(thing.use.id, ("", {}))
        peers = [cells for name, cells in self._rows.values() if name == table and cells is not row]
        odd = []
        for column, value in row.items():
            others = [each[column] for each in peers if type(each.get(column)) in (int, float)]
            if type(value) in (int, float) and others and not min(others) <= value <= max(others):
                gap = abs(value - median(others)) / (1 + max(others) - min(others))
                span = " to ".join(dict.fromkeys(f"{end(others):g}" for end in (min, max)))
                odd.append((-gap, f"{column.replace('_', ' ')} {value:g} (the others: {span})"))
        told = "; ".join(text for _, text in sorted(odd)[:MOST_ODD_CELLS])
        return f" What stands out in its row: {told}." if odd else ""
