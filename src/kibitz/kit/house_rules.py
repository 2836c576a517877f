"""A game under each change of one option, so that a check reaches the rules behind it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from typing import Literal, get_args, get_origin

from kibitz.engine import InputError
from kibitz.library.games import AnyGame


def house_rules(game: AnyGame) -> Iterator[tuple[str, AnyGame]]:
    """Each other value of a switch or a list of choices, as ``--set`` takes it, and its game."""
    for name, option in game.options_type.model_fields.items():
        for value in _values(option.annotation):
            if name in game.settings and value != game.settings[name]:
                with suppress(InputError):  # it does not go with the other options, or the pack
                    changed = type(game)(game.settings | {name: value}, game.pack_files)
                    yield (
                        f"{name}={value if isinstance(value, str) else json.dumps(value)}",
                        changed,
                    )


def _values(kind: object) -> list[object]:
    if kind is bool:
        return [True, False]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [each.value for each in kind]
    return list(get_args(kind)) if get_origin(kind) is Literal else []
