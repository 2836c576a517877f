"""An entry's change, which is compressed if it is long. A draw alters much of a game's memory."""

import zlib
from typing import Any

from kibitz import jsons

SHORT_BYTES = 200
RAW_DEFLATE = -15
NULL = jsons.Raw(b"null")


def packed(change: bytes) -> tuple[jsons.Raw, bytes | None]:
    """The columns ``change`` and ``packed_change``, for this JSON. One of them is null."""
    if len(change) <= SHORT_BYTES:
        return jsons.Raw(change), None
    return NULL, zlib.compress(change, wbits=RAW_DEFLATE)


def unpacked_text(change: str, packed_change: bytes | None) -> str:
    """The JSON again."""
    return zlib.decompress(packed_change, RAW_DEFLATE).decode() if packed_change else change


def unpacked(change: Any, packed_change: bytes | None) -> Any:
    """The same, parsed."""
    return jsons.loads(zlib.decompress(packed_change, RAW_DEFLATE)) if packed_change else change
