"""Saving an expert where bots will find it."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kibitz.bots.expert import cache
from kibitz.bots.expert.attributes import UNTOLD
from kibitz.bots.expert.files import Expert, expert_bytes
from kibitz.bots.expert.network import Network
from kibitz.bots.expert.solution import Solution
from kibitz.errors import InputError
from kibitz.lab.audit.uses import rows_of
from kibitz.library.games import AnyGame
from kibitz.library.saving import save_files

MOST_CACHED = 200


def row_digests(game: AnyGame) -> dict[str, str]:
    """Of each row of the pack, by its id. Its name and its text make no difference."""
    digests = {}
    for name, (_, row) in rows_of(game).items():
        told = {column: cell for column, cell in row.items() if column not in UNTOLD}
        digests[name] = f"{zlib.crc32(json.dumps(told, sort_keys=True).encode()):08x}"
    return digests


def keep_expert(
    game: AnyGame,
    players: int,
    skill: Solution | Network,
    history: Mapping[str, object],
    tell: cache.Tell,
    folder: Path | None = None,
    mark: str = "",
) -> tuple[bytes, Path | None]:
    """Its file, and where that is, if it could be written. The cache keeps only the latest."""
    fingerprint = cache.fingerprint(game, players)
    data = expert_bytes(Expert(fingerprint, skill, dict(history), row_digests(game)))
    path = (folder or cache.cache_folder()) / cache.file_name(game, players, mark)
    try:
        save_files(path.parent, [(path.name, data)])
    except InputError as error:
        tell(f"The expert is not kept. {error}")
        return data, None
    with suppress(OSError):  # another process may be doing the same
        by_age = sorted(cache.cache_folder().glob("*.npz"), key=lambda each: -each.stat().st_mtime)
        for old in by_age[MOST_CACHED:]:
            old.unlink()
    return data, path
