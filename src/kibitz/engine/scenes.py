"""How a game tells a table what to draw, with no JavaScript of its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from kibitz.engine.state import State
from kibitz.engine.visibility import Visibility, declared_fields

S = TypeVar("S", bound=State[Any])

Value = int | str


@dataclass(frozen=True)
class Tile:
    """A card, or a square of a grid.

    Clicking it gives ``value`` as the answer, if the question is one of its panel's ``fields``.
    """

    value: Value | None = None
    label: str | None = None
    """A message key."""
    seat: int | None = None
    """Whose colour it has."""
    meter: tuple[int, int] | None = None
    """A bar, such as life: so much out of so much."""
    face_down: bool = False
    marked: bool = False
    """Stands out, as the last move does."""


@dataclass(frozen=True)
class Grid:
    """A board."""

    rows: Sequence[Sequence[Tile]]
    fields: Sequence[str]
    kind: str = field(default="grid", init=False)


@dataclass(frozen=True)
class Cards:
    """A row of cards under a ``title``, a message key. No ``fields`` means any field."""

    title: str
    tiles: Sequence[Tile]
    fields: Sequence[str] = ()
    seat: int | None = None
    kind: str = field(default="cards", init=False)


@dataclass(frozen=True)
class Facts:
    """Numbers and words, each under a message key."""

    values: Mapping[str, object]
    seat: int | None = None
    kind: str = field(default="facts", init=False)


Panel = Grid | Cards | Facts


class Presenter(Generic[S]):
    """Describes a match to one viewer. The state that it gets holds no real secret."""

    def panels(self, state: S, viewer: int) -> Sequence[Panel]:
        """What the generic table shows. By default lists become cards, and the rest facts."""
        view = state.view(viewer)
        del view["roster"], view["result"]
        panels: list[Panel] = []
        facts: dict[int | None, dict[str, object]] = {}
        for name, value in view.items():
            by_seat = isinstance(value, list) and _per_seat(state, name, value)
            parts = enumerate(value) if by_seat and isinstance(value, list) else [(None, value)]
            for seat, part in parts:
                if isinstance(part, list):
                    panels.append(Cards(f"field.{name}", [_card(each) for each in part], seat=seat))
                elif part is not None:
                    facts.setdefault(seat, {})[f"field.{name}"] = part
        return [*(Facts(values, seat) for seat, values in facts.items()), *panels]

    def details(self, state: S, viewer: int) -> Mapping[str, object]:
        """What a game's own table needs beyond the view, so that it need know no rule."""
        return {}

    def reference(self) -> Mapping[str, object]:
        """What a game's own table needs that never changes, such as the pack's numbers."""
        return {}


def _per_seat(state: State[Any], name: str, value: list[object]) -> bool:
    record: type = type(state)
    visibility, hint = declared_fields(record)[name]
    counts = len(value) == len(state.roster) and hint in (list[int], list[float], list[bool])
    return visibility is Visibility.PER_SEAT or counts


def _card(value: object) -> Tile:
    if value is None:
        return Tile(face_down=True)
    if isinstance(value, dict):
        return Tile(label=", ".join(f"{name} {each}" for name, each in value.items()))
    return Tile(value if isinstance(value, int | str) else None, f"card.{value}")
