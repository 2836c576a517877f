"""The value of one argument, once it is known which words are its own."""

import re
from collections.abc import Sequence
from typing import Any

from kibitz.chat.declarations import Call, DiceThrow, Option, Parameter, Signature
from kibitz.chat.matching import MOST_WORDS, OptionNames, is_one_phrase, misread
from kibitz.chat.ratings import read_ratings
from kibitz.chat.words import ChatWords
from kibitz.spelling import (
    DICE,
    NUMBER,
    SIGN,
    has_stray_quote,
    is_quoted,
    split,
    tokens,
    unquoted,
    whole_number,
    with_plain_sign,
)

YES, NO = "chat.yes", "chat.no"
MOST_IN_A_LIST = 100


class ValueReader:
    """Reads the arguments of one call."""

    def __init__(self, signature: Signature, call: Call[Any], words: ChatWords) -> None:
        self._signature, self._call, self._words = signature, call, words

    def names(self, parameter: Parameter) -> OptionNames:
        """A parameter's options, as things stand."""
        return OptionNames(parameter.options(self._call) if parameter.options else ())

    def read(self, parameter: Parameter, typed: str, loose: bool = False) -> object:
        """``loose`` says that the first words could as well be the end of the argument before."""
        if parameter.kind == "flag":
            either = [Option(int(key == YES), key, self._words.names(key)) for key in (YES, NO)]
            return bool(OptionNames(either).chosen(parameter.name, unquoted(typed)))
        if parameter.kind == "dice":
            return _dice(unquoted(typed))
        if parameter.kind == "records":
            return self._records(parameter, unquoted(typed), loose and not is_quoted(typed))
        names = self.names(parameter)
        if parameter.kind == "ratings":
            whole = is_quoted(typed) and re.search(r"[\d,;]", typed)
            return read_ratings(parameter, unquoted(typed) if whole else typed, names, loose)
        if parameter.many:
            return [self._one(parameter, each, names) for each in _items(typed, names)]
        return self._one(parameter, typed, names)

    def _one(self, parameter: Parameter, typed: str, names: OptionNames) -> object:
        text = names.without_hint(unquoted(typed))
        if parameter.kind == "number":
            return self._number(parameter, text, names)
        if parameter.options and not parameter.free:
            return names.chosen(parameter.name, text)
        abbreviated = (parameter.abbreviated or parameter.kind == "tag") and not is_quoted(typed)
        if names.matching(text) if abbreviated else names.exactly(text):
            return names.chosen(parameter.name, text)
        first = tokens(typed)[0].typed.rstrip(",;:") if typed else ""
        if has_stray_quote(first):
            raise misread("stray_quote", first)
        if parameter.options and text and not is_quoted(typed):
            self._check_is_new(parameter, text, names)
        return text

    def _check_is_new(self, parameter: Parameter, name: str, names: OptionNames) -> None:
        """Without quotes, a new name may be neither a slip nor another argument out of place."""
        names.check_resembles_none(name)
        if not parameter.abbreviated:
            return
        if NUMBER.fullmatch(name):
            names.chosen(parameter.name, name)
        for other in self._signature.parameters:
            for each in other.fields or [other]:
                if near := self.names(each).resembled(name):
                    raise misread("misplaced_name", name, meant=near.label, field=each.name)

    def _number(self, parameter: Parameter, text: str, names: OptionNames) -> int | str:
        number = whole_number(text)
        if number is None:
            if names.options:
                return names.chosen(parameter.name, text)
            raise misread("not_a_number", text, field=parameter.name)
        if parameter.signed or not re.match(SIGN, text):
            return number
        current = parameter.current(self._call) if parameter.current else None
        if current is not None:
            return current + number
        if with_plain_sign(text).startswith("+"):
            raise misread("nothing_to_add_to", text, field=parameter.name)
        return number

    def _records(self, parameter: Parameter, text: str, loose: bool) -> list[dict[str, object]]:
        fields, records = parameter.fields, list[dict[str, object]]()
        names = {field.name: self.names(field) for field in fields}
        for written in _bounded([each for each in split(text, ";\n") if each]):
            cells = split(written.rstrip(", "), ",")
            given = {f.name: cell for f, cell in zip(fields, cells, strict=False) if cell}
            if cells[len(fields) :] or any(f.required and f.name not in given for f in fields):
                needed = (self._words.names(f"parameter.{f.name}")[0] for f in fields if f.required)
                raise misread("not_a_record", written, fields=", ".join(needed))
            if loose and not records and not (is_quoted(cells[0]) or is_one_phrase(cells[0])):
                raise misread("loose_word", tokens(cells[0])[0].typed)
            there = [each for each in fields if each.name in given]
            records.append({f.name: self._one(f, given[f.name], names[f.name]) for f in there})
        return records


def _dice(text: str) -> DiceThrow:
    found = DICE.fullmatch(text)
    if found is None:
        raise misread("not_dice", text)
    bonus = sum(whole_number(each[0]) or 0 for each in NUMBER.finditer(found[3]))
    return DiceThrow(int(found[1] or 1), int(found[2]), bonus)


def _items(typed: str, names: OptionNames) -> list[str]:
    """Between commas; or with none, each the longest run of words that names something."""
    if names.exactly(unquoted(typed)):
        return [typed]
    items = []
    for piece in _bounded(split(unquoted(typed), ",;")):
        left = _bounded([token.typed for token in tokens(piece)])
        while left:
            counts = range(min(len(left), MOST_WORDS), 1, -1)
            count = next((n for n in counts if names.matching(" ".join(left[:n]))), 1)
            items.append(" ".join(left[:count]))
            left = left[count:]
        _bounded(items)
    return items


def _bounded(items: Sequence[str]) -> Sequence[str]:
    if len(items) > MOST_IN_A_LIST:
        raise misread("list_too_long", items[MOST_IN_A_LIST], count=MOST_IN_A_LIST)
    return items
