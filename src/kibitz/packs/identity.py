"""What a pack is known by."""

import hashlib
from collections.abc import Mapping

from kibitz import jsons


def pack_id(files: Mapping[str, str]) -> str:
    """The hash of its files."""
    return hashlib.sha256(jsons.dumps(dict(sorted(files.items())))).hexdigest()
