"""What a pack is known by."""

import hashlib
from collections.abc import Mapping

import orjson


def pack_id(files: Mapping[str, str]) -> str:
    """The hash of its files."""
    return hashlib.sha256(orjson.dumps(dict(sorted(files.items())))).hexdigest()
