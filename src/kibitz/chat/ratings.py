"""Lists of names with numbers, such as ``Dexterity 2, Stealth 6, Trapper``."""

import re
from collections.abc import Iterator

from kibitz.chat.declarations import Parameter, Rating
from kibitz.chat.matching import OptionNames, is_one_phrase, misread
from kibitz.spelling import (
    QUOTATION,
    SIGN,
    folded,
    has_stray_quote,
    is_quoted,
    split,
    unquoted,
    with_plain_sign,
)

MOST_RATINGS = 100
NAME_THEN_NUMBER = re.compile(rf"({QUOTATION}|.+?)(?: ?[:=] ?| )?({SIGN}?\d{{1,9}})(?:\.?$| )|(.+)")
PLAIN_NAME = re.compile(rf"[^\W\d_][^:=\d]*(?<![\s(.])(?<!{SIGN})")
"""Any other goes in quotes, as its digits or its dash may belong to a number."""


def read_ratings(parameter: Parameter, text: str, names: OptionNames, loose: bool) -> list[Rating]:
    """A number ends an entry as a comma does.

    ``loose`` says that the first words could as well be the end of the argument before.
    """
    found: dict[str, Rating] = {}
    for entry, name, number in _entries(text):
        sign = with_plain_sign(number or name)[0] if re.match(SIGN, number or name) else ""
        typed = name[1:].lstrip() if sign and not number else name
        plain = PLAIN_NAME.fullmatch(typed) and not has_stray_quote(typed)
        if not (plain or (is_quoted(typed) and unquoted(typed))):
            raise misread("not_a_rating", entry)
        in_doubt = loose and not found and not (number and is_one_phrase(typed))
        meant = _meant(parameter, typed, names, in_doubt)
        if folded(meant) in found:
            raise misread("given_twice", meant)
        if len(found) == MOST_RATINGS:
            raise misread("list_too_long", entry, count=MOST_RATINGS)
        found[folded(meant)] = Rating(meant, int(with_plain_sign(number)) if number else None, sign)
    return list(found.values())


def _entries(text: str) -> Iterator[tuple[str, str, str]]:
    for piece in split(text, ",;\n"):
        for found in NAME_THEN_NUMBER.finditer(piece):
            yield found[0].strip(), found[1] or found[3].rstrip("."), found[2] or ""


def _meant(parameter: Parameter, typed: str, names: OptionNames, in_doubt: bool) -> str:
    """In quotes, a name is new unless it is known as it stands."""
    name = unquoted(typed)
    if names.exactly(name) or not parameter.free:
        return str(names.chosen(parameter.name, name))
    if is_quoted(typed):
        return name
    first, _, more = name.partition(" ")
    if in_doubt and not (more and (names.matching(name) or names.exactly(first))):
        raise misread("loose_word", first)
    if names.matching(name):
        return str(names.chosen(parameter.name, name))
    names.check_resembles_none(name)
    return name
