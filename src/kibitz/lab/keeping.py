"""Saving an expert where bots will find it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kibitz.bots.expert import cache
from kibitz.bots.expert.files import Expert, expert_bytes
from kibitz.bots.expert.network import Network
from kibitz.bots.expert.solution import Solution
from kibitz.errors import InputError
from kibitz.library.games import AnyGame
from kibitz.library.saving import save_files

MOST_CACHED = 200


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
    data = expert_bytes(Expert(cache.fingerprint(game, players), skill, dict(history)))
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
