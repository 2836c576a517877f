"""Reading a roll, such as ``4d6kh3 + 1 Strength``. Every character counts, or it is refused."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from kibitz.dice.rolls import MOST_EXPLOSIONS, Dice, Faces, Keep, Operation, Roll, dice_of
from kibitz.engine import MalformedAction
from kibitz.spelling import DASHES, folded, is_quoted, normalised, unquoted

LONGEST_ROLL = 200
LONGEST_TITLE = 100
MOST_DICE = 200
MOST_SIDES = 1000
LARGEST_NUMBER = 1_000_000
MOST_PARTS = 20
MOST_REROLLS = 1000
"""On average."""

_SIGNS = {"+": "[+\u2795]", "-": f"[{DASHES}]", "*": r"[*\u00d7]|x(?= ?\d+\b)", "/": "[/\u00f7]"}
_DIE = r"(\d*)[dkw](\d+|%|f)"
"""Hungarians write k for d, and Germans w."""
_WHEN = r"(>=|<=|\u2265|\u2264|[<>=]?)(\d+)"
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys(("", "="), operator.eq),
    **dict.fromkeys((">=", "\u2265"), operator.ge),
    **dict.fromkeys(("<=", "\u2264"), operator.le),
    ">": operator.gt,
    "<": operator.lt,
}
_EDGES = {"adv": True, "advantage": True, "dis": False, "disadv": False, "disadvantage": False}
_MORE_OF_A_ROLL = re.compile(
    rf"^[\d()*/!<>=%^\u00d7]|^[{DASHES}]$|\+|(?<!\w)[{DASHES}] ?\d|\b\d*[dkw](?:\d+\b|%)"
    r"|^(?:[kdp][hl]|kh|ro|rr|cs|[kerx])\d|^[kd][hl]\b",
    re.IGNORECASE,
)
"""Unless it is in quotes, a title holds none of this: it was more likely meant to be rolled."""


@dataclass(frozen=True)
class Written:
    """A roll as it was typed, with any saved roll spelt out; what that means; and its title."""

    text: str
    roll: Roll
    title: str


def begins_with_dice(text: str) -> bool:
    """Whether its first part is plainly meant for dice."""
    return bool(re.match(rf"[\d\s(+*{DASHES}]*{_DIE}", text, re.IGNORECASE))


def read_roll(text: str, saved: Mapping[str, str] | None = None) -> Written:
    """``saved`` has rolls by their folded names, which may stand where dice do.

    >>> written = read_roll("hit + d4 Long sword", {"hit": "d20+5"})
    >>> written.text, written.title
    ('(d20+5) + d4', 'Long sword')
    """
    if len(text) > LONGEST_ROLL + LONGEST_TITLE:
        raise MalformedAction("roll_too_long", count=LONGEST_ROLL)
    reader = _Reader(normalised(text), saved or {})
    roll = reader.sum()
    rest = reader.text[reader.at :]
    if rest and not re.match(r"[\s#:,]", rest):
        raise _misread("not_a_roll", rest.split()[0])
    written = Written(reader.text[: reader.at].strip(), roll, rest.lstrip(" #:,"))
    first, _, title = written.title.partition(" ")
    if first.lower() in _EDGES:
        edged = _with_edge(written.text, _EDGES[first.lower()], first)
        return read_roll(f"{edged} {title}")
    _check_size(written)
    if not is_quoted(written.title) and (found := _MORE_OF_A_ROLL.search(written.title)):
        raise _misread("roll_in_title", written.title[found.start() :])
    if not is_quoted(written.title) and written.title.rpartition(" ")[2].lower() in _EDGES:
        raise _misread("roll_in_title", written.title.rpartition(" ")[2])
    return replace(written, title=unquoted(written.title) or reader.saved_name)


def _with_edge(text: str, is_advantage: bool, word: str) -> str:
    twice = "2d20kh1" if is_advantage else "2d20kl1"
    edged, found = re.subn(r"\b1?[dDkKwW]20(?![\w!<>=])", twice, text, count=1)
    if not found:
        raise _misread("no_d20", word)
    return edged


def _check_size(written: Written) -> None:
    dice = list(dice_of(written.roll))
    if not dice:
        raise _misread("not_a_roll", written.text)
    if len(written.text) > LONGEST_ROLL or len(written.title) > LONGEST_TITLE:
        raise MalformedAction("roll_too_long", count=LONGEST_ROLL)
    if sum(each.count for each in dice) > MOST_DICE:
        raise MalformedAction("too_many_dice", count=MOST_DICE)
    rerolls = sum(
        each.count * (1 + MOST_EXPLOSIONS * bool(each.explodes)) * _rerolls_of_one(each)
        for each in dice
    )
    if rerolls > MOST_REROLLS:
        raise _misread("endless_roll", written.text)


def _rerolls_of_one(dice: Dice) -> float:
    return 0 if dice.rerolls_once else len(dice.rerolls) / (len(dice.faces) - len(dice.rerolls))


def _misread(code: str, typed: str) -> MalformedAction:
    return MalformedAction(code, value=typed[:40])


class _Reader:
    """By recursive descent. It stops where the roll does."""

    def __init__(self, text: str, saved: Mapping[str, str]) -> None:
        self.text, self.at = text, 0
        self.saved_name = ""
        """The first saved roll that was used."""
        self._saved = saved
        self._parts = 0

    def sum(self) -> Roll:
        roll = Operation(0, "-", self._product()) if self._sign("-") else self._product()
        while sign := self._sign("+-"):
            roll = Operation(roll, sign, self._product())
        return roll

    def _product(self) -> Roll:
        roll = self._part()
        while sign := self._sign("*/"):
            by = self._part()
            if sign == "/" and (not isinstance(by, int) or by == 0):
                raise MalformedAction("bad_divisor")
            roll = Operation(roll, sign, by)
        return roll

    def _sign(self, among: str) -> str | None:
        if re.match(rf" [{DASHES}] [^\W\d_]", self.text[self.at :]) and not self._has_part_at(3):
            self.text = (
                f"{self.text[: self.at]} {self.text[self.at + 3 :]}"  # a dash before a title
            )
        return next((sign for sign in among if self._take(rf" ?(?:{_SIGNS[sign]})")), None)

    def _has_part_at(self, offset: int) -> bool:
        word = re.split(r"\W", self.text[self.at + offset :])[0]
        return begins_with_dice(self.text[self.at + offset :]) or folded(word) in self._saved

    def _part(self) -> Roll:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise MalformedAction("roll_too_long", count=LONGEST_ROLL)
        self._take(" ")
        self._spell_out_saved()
        if self._take(r"\("):
            inner = self.sum()
            if not self._take(r" ?\)"):
                raise _misread("not_a_roll", self.text)
            part = replace(inner, bracketed=True) if isinstance(inner, Operation) else inner
        elif found := self._take(_DIE):
            part = self._dice(found)
        elif found := self._take(rf"([{DASHES}]?)(\d+)"):
            part = _number(found[2], LARGEST_NUMBER, "number_too_large") * (-1 if found[1] else 1)
        else:
            raise _misread("not_a_roll", self.text[self.at :].partition(" ")[0] or self.text)
        self._take(r" ?\[[^\W\d][^\[\]]{0,30}\]")  # a label, such as [fire]
        return part

    def _spell_out_saved(self) -> None:
        name = re.compile(r"[^\W\d]\w*").match(self.text, self.at)
        if name and (text := self._saved.get(folded(name[0]))):
            self.saved_name = self.saved_name or name[0]
            is_alone = self.at == 0 and not re.match(r" ?[^\w\s]", self.text[name.end() :])
            spelt = text if is_alone else f"({text})"
            self.text = self.text[: self.at] + spelt + self.text[name.end() :]

    def _dice(self, found: re.Match[str]) -> Dice:
        named = {"%": range(1, 101), "f": range(-1, 2)}.get(found[2].lower())
        faces = named or range(1, _number(found[2], MOST_SIDES, "too_many_sides") + 1)
        dice = Dice("", _number(found[1] or "1", MOST_DICE, "too_many_dice"), faces)
        if not (dice.count and faces):
            raise _misread("not_a_roll", found[0])
        while changed := self._modified(dice):
            dice = changed
        dice = replace(dice, text=self.text[found.start() : self.at])
        _check_dice(dice)
        return dice

    def _modified(self, dice: Dice) -> Dice | None:
        """With one more modifier, if one follows. Each kind may be given once, but for rerolls."""
        if not dice.keep and (found := self._take(r"(k[hl]?|[dp][hl])(\d*)|(d)(\d+)")):
            how, count = (found[1] or found[3]).lower(), found[2] or found[4] or "1"
            highest = how in ("k", "kh", "dh", "ph")
            return replace(dice, keep=Keep(int(count[:9]), highest, drops=how[0] != "k"))
        if found := self._take(rf"(r[or]?){_WHEN}"):
            once, faces = found[1].lower() == "ro", _faces(dice.faces, found[2], found[3], found[0])
            if dice.rerolls and once != dice.rerolls_once:
                raise _misread("not_a_roll", found[0])
            return replace(dice, rerolls=dice.rerolls | faces, rerolls_once=once)
        if not dice.explodes and (found := self._take(rf"(!!?|e(?![a-z]))(?:{_WHEN})?")):
            faces = _faces(dice.faces, found[2] or "", found[3] or str(dice.faces[-1]), found[0])
            return replace(dice, explodes=faces, compounds=found[1] == "!!")
        reach = range(dice.faces[0], dice.faces[-1] * (1 + MOST_EXPLOSIONS) + 1)
        counts = rf"(?:cs| ?(?=[<>\u2265\u2264])|(?==)){_WHEN.replace(')(', ') ?(')}"
        if dice.successes is None and (found := self._take(counts)):
            return replace(dice, successes=_faces(reach, found[1], found[2], found[0]))
        if dice.successes and not dice.failures and (found := self._take(f"f{_WHEN}")):
            return replace(dice, failures=_faces(dice.faces, found[1], found[2], found[0]))
        return None

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.IGNORECASE).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found


def _number(digits: str, most: int, code: str) -> int:
    if int(digits) > most:
        raise MalformedAction(code, count=most)
    return int(digits)


def _faces(among: range, comparison: str, number: str, typed: str) -> Faces:
    faces = frozenset(each for each in among if _COMPARISONS[comparison](each, int(number)))
    if not faces:
        raise _misread("no_such_face", typed.strip())
    return faces


def _check_dice(dice: Dice) -> None:
    lasting = set(dice.faces) - (set() if dice.rerolls_once else dice.rerolls)
    if lasting <= dice.explodes:
        raise _misread("endless_roll", dice.text)
    if dice.keep and not 0 < dice.keep.count <= dice.count - dice.keep.drops:
        raise _misread("bad_keep", dice.text)
    if dice.successes and not dice.compounds and dice.successes.isdisjoint(dice.faces):
        raise _misread("no_such_face", dice.text)
