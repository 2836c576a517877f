"""What the fields of a class of records are for, as far as their names and types tell."""

from enum import Enum
from operator import attrgetter
from typing import Any, Final, final

from kibitz.engine.declarations import record_shape
from kibitz.engine.items import Item
from kibitz.engine.memory import Holder
from kibitz.engine.records import Record
from kibitz.engine.shapes import (
    EnumShape,
    FieldShape,
    ItemShape,
    ListShape,
    OptionalShape,
    RecordShape,
    Shape,
)

OWNER_FIELDS: Final = ("seat", "owner", "player")
ID_FIELDS: Final = ("id", "number")
NAMING_FIELDS: Final = ("kind", "side", "type")


@final
class Anatomy:
    """``owner`` and ``id`` are names of fields, or empty."""

    def __init__(self, kind: type) -> None:
        fields = record_shape(kind).fields
        public = [each for each in fields if each.public]
        self.name: Final = kind.__name__
        self.owner: Final = next((each.name for each in public if each.name in OWNER_FIELDS), "")
        self.id: Final = next((each.name for each in public if each.name in ID_FIELDS), "")
        self.names: Final = [each.name for each in public if _is_a_name(each)]
        """Of the fields that say what or where a record is."""
        self.items: Final = [each for each in fields if _holds_an_item(each.shape)]
        self.lists: Final = [each for each in public if _holds_records(each.shape)]
        self.told: Final = [each for each in fields if each.name not in (self.id, self.owner)]
        self.guarded: Final = [each.name for each in fields if each.guarded]
        self.values: Final[Any] = attrgetter("__class__", *[each.name for each in fields])
        self.is_flat: Final = not self.guarded and all(_is_plain(each.shape) for each in fields)


@final
class Anatomies:
    """Those of the classes that have been met."""

    def __init__(self) -> None:
        self._known: Final[dict[object, Anatomy]] = {}

    def of(self, record: Record) -> Anatomy:
        """That of its class."""
        anatomy = self._known.get(type(record))
        if anatomy is None:
            anatomy = self._known[type(record)] = Anatomy(type(record))
        return anatomy

    def likeness(self, value: Any, viewer: int) -> object:
        """A key that is equal only for values that would be told alike."""
        if isinstance(value, Record) and not isinstance(value, Holder):
            anatomy = self.of(value)
            values: object = anatomy.values(value)
            if anatomy.is_flat or not isinstance(values, tuple):
                return values
            found = [self.likeness(each, viewer) for each in values]
            for name in anatomy.guarded:
                found.append(value.shows(name, viewer))
            return tuple(found)
        if isinstance(value, (int, str, Item)) or value is None:
            return value
        if isinstance(value, (list, tuple)):
            return tuple([self.likeness(each, viewer) for each in value]) if value else None
        if isinstance(value, dict):
            return self.likeness(list(value.items()), viewer)
        return value if isinstance(value, (float, Enum, type)) else object()


def _is_plain(shape: Shape) -> bool:
    if isinstance(shape, OptionalShape):
        return _is_plain(shape.inner)
    return not (shape.mutable or isinstance(shape, (ListShape, RecordShape)))


def _is_a_name(field: FieldShape) -> bool:
    return _holds_an_item(field.shape) or (field.name in NAMING_FIELDS and _is_plain(field.shape))


def _holds_an_item(shape: Shape) -> bool:
    inner = shape.inner if isinstance(shape, OptionalShape) else shape
    return isinstance(inner, (ItemShape, EnumShape))


def _holds_records(shape: Shape) -> bool:
    return isinstance(shape, ListShape) and isinstance(shape.inner, RecordShape)
