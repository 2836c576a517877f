"""What is printed on an item: the numbers and words of its row in the pack, or else its own."""

from enum import Enum
from typing import Final

from kibitz.engine.items import Item, plain
from kibitz.engine.parts.cards import Card

LONGEST_WORD: Final = 24
LONGEST_LIST: Final = 8
UNTOLD: Final = ("id", "name", "text", "flavour", "copies", "index", "neighbours", "surroundings")

Rows = dict[str, dict[str, object]]


def word(value: object) -> str:
    """A value in a feature's name."""
    return " ".join(str(plain(value)).split())


def attributes(item: Item, rows: Rows) -> list[tuple[str, list[object]]]:
    """Each with its values, of which there may be several."""
    if isinstance(item, Card):
        found = sorted(vars(item.row).items())
    elif item.id in rows:
        found = sorted(rows[item.id].items())
    else:
        found = [(name, getattr(item, name)) for name in dir(item) if _is_plain(item, name)]
    return [
        (name, list(held) if isinstance(held, (list, tuple)) else [held])
        for name, held in found
        if name not in UNTOLD and not name.endswith("_name") and _is_brief(held)
    ]


def shared_words(one: object, other: object, rows: Rows) -> dict[str, float]:
    """Features for the words that two items have in common, as a suit and a card of that suit."""
    features = {}
    for name, words in _words(one, rows):
        for other_name, others in _words(other, rows):
            if words & others:
                features[f".{name}&{other_name}"] = 1.0
                if others <= words:
                    features[f".{name}>{other_name}"] = 1.0
    return features


def _words(value: object, rows: Rows) -> list[tuple[str, set[str]]]:
    found = [("", {word(value)})]
    for name, held in attributes(value, rows) if isinstance(value, Item) else []:
        found.append((name, {word(each) for each in held if not isinstance(each, (int, float))}))
    return found


def _is_plain(item: Item, name: str) -> bool:
    """A property may refuse to answer."""
    try:
        return not name.startswith("_") and getattr(item, name) is not None
    except Exception:  # noqa: BLE001 - a designer's code may raise anything
        return False


def _is_brief(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        flat = not any(isinstance(each, (list, tuple)) for each in value)
        return flat and len(value) <= LONGEST_LIST and all(_is_brief(each) for each in value)
    if isinstance(value, str):
        return 0 < len(value) <= LONGEST_WORD
    return isinstance(value, (int, float, Item, Enum)) and value is not False
