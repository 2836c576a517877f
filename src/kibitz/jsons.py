"""JSON in bytes, for the database, sockets and files.

It is msgspec's, as orjson has no wheel for Python 3.15 on any but the newest Linux systems.
"""

from typing import Any

from msgspec import Raw as Raw
from msgspec import json


def _plain(value: object) -> object:
    if isinstance(value, str):  # a subclass, which carries more
        return "".join(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


dumps = json.Encoder(enc_hook=_plain).encode
"""A ``Raw`` goes in as the JSON that it is. A lone surrogate raises ``UnicodeEncodeError``."""
dumps_sorted = json.Encoder(enc_hook=_plain, order="sorted").encode

_decode = json.Decoder().decode


def loads(data: bytes | str) -> Any:
    """Raises ``ValueError`` for anything but strict JSON."""
    try:
        return _decode(data)
    except RecursionError:
        raise ValueError("JSON is nested too deeply") from None


def merged(first: bytes, second: bytes) -> bytes:
    """Two objects as one. Neither may be empty.

    >>> merged(b'{"seq":4}', b'{"seat":1}')
    b'{"seq":4,"seat":1}'
    """
    return b"%b,%b" % (first[:-1], second[1:])
