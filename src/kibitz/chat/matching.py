"""Which of a parameter's options some typed words name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from kibitz.chat.declarations import Option
from kibitz.engine import MalformedAction
from kibitz.spelling import folded

LONGEST_ECHO = 60
MOST_LISTED = 12
MOST_WORDS = 6
NEAR = 0.82
MOST_COMPARED, MOST_ODD_LETTERS = 60, 4
"""A slip of the finger is slow to find, so it is sought among a few names with like letters."""
DIGITS = re.compile(r" ?\d+")
BEFORE_HINT = " · "


def misread(code: str, typed: str, **details: object) -> MalformedAction:
    """A refusal that names the word."""
    return MalformedAction(code, value=typed[:LONGEST_ECHO], **details)


def is_one_phrase(name: str) -> bool:
    """Whether it is one word, or has its only capital at the start, as "Cut the logs" has."""
    first, *later = name.split(" ")
    return not later or (first[:1].isupper() and not any(word[:1].isupper() for word in later))


class OptionNames:
    """The options of one parameter. Those that share a label are numbered, to tell them apart."""

    def __init__(self, options: Iterable[Option]) -> None:
        distinct = list({(each.label, each.value): each for each in options}.values())
        times, seen = Counter(each.label for each in distinct if each.offered), Counter[str]()
        self.options: list[Option] = []
        for each in distinct:
            seen[each.label] += each.offered
            label = f"{each.label} ({seen[each.label]})"
            shared = each.offered and times[each.label] > 1
            numbered = replace(each, label=label, aliases=[each.label, *each.aliases])
            self.options.append(numbered if shared else each)
        self._known: dict[str, list[Option]] = {}
        for each in self.options:
            for name in dict.fromkeys(map(folded, (each.label, *each.aliases))):
                self._known.setdefault(name, []).append(each)

    def exactly(self, typed: str) -> list[Option]:
        """Those whose whole name it is."""
        found = self._known.get(folded(typed), [])
        found = [each for each in found if each.label == typed] or found
        return _once([each for each in found if each.offered] or found)

    def matching(self, typed: str) -> list[Option]:
        """Those whose whole name it is, or failing that those with words that it begins."""
        return self.exactly(typed) or [each for each in self._begun(typed) if each.offered]

    def chosen(self, field: str, typed: str) -> int | str:
        """The value of the one option that it names."""
        found = self.matching(typed)
        if len(found) == 1:
            return found[0].value
        listed = [each.label for each in found or self.options if found or each.offered]
        shown = ", ".join(listed[:MOST_LISTED]) + ("…" if len(listed) > MOST_LISTED else "")
        code = "ambiguous" if found else "no_such_option" if listed else "no_options"
        raise misread(code, typed, field=field, options=shown)

    def resembled(self, typed: str) -> Option | None:
        """An option that a new name is nearly, is the start of, or has among its words."""
        name = folded(typed)
        if DIGITS.search(name) and _stem(name) in map(_stem, self._known):
            return None  # Goblin 2 is no slip for Goblin 1
        swapped = (name[:n] + name[n + 1] + name[n] + name[n + 2 :] for n in range(len(name) - 1))
        alike = (each for each in self._known if len(set(each) ^ set(name)) <= MOST_ODD_LETTERS)
        close = (
            [known for known in self._known if f" {known} " in f" {name} "]
            or [each for each in swapped if each in self._known]
            or get_close_matches(name, [*islice(alike, MOST_COMPARED)], n=1, cutoff=NEAR)
        )
        return self._known[close[0]][0] if close else next(iter(self._begun(typed)), None)

    def check_resembles_none(self, typed: str) -> None:
        """Refuse a new name that may be meant for a known one."""
        if near := self.resembled(typed):
            raise misread("nearly_known", typed, meant=near.label)

    def containing(self, typed: str) -> list[Option]:
        """Those to offer to somebody who has typed this much."""
        start = folded(typed)
        found = {id(each) for name, some in self._known.items() if start in name for each in some}
        return [each for each in self.options if each.offered and id(each) in found]

    def without_hint(self, text: str) -> str:
        """Discord sometimes sends a choice as it was shown, hint and all."""
        shown, hinted = text + BEFORE_HINT, (each.label for each in self.options if each.hint)
        labels = [label for label in hinted if shown.startswith(label + BEFORE_HINT)]
        return max(labels, key=len, default=text)

    def _begun(self, typed: str) -> list[Option]:
        starts = folded(typed).split()
        begun = (
            some
            for name, some in self._known.items()
            if starts and starts[0] in name and _begins(starts, name.split())
        )
        return _once([each for some in begun for each in some])


def _begins(starts: Sequence[str], words: Sequence[str]) -> bool:
    """Whether each start begins a word, in a row. 2 is not the start of 21."""

    def fits(start: str, word: str) -> bool:
        cuts_a_number = start[-1].isdigit() and word[len(start) :][:1].isdigit()
        return word.startswith(start) and not cuts_a_number

    return any(all(map(fits, starts, words[at:])) for at in range(len(words) - len(starts) + 1))


def _stem(name: str) -> str:
    return DIGITS.sub("", name)


def _once(options: Iterable[Option]) -> list[Option]:
    return list({each.value: each for each in options}.values())
