"""How large a pack may be."""

from kibitz.engine.errors import InputError

MOST_BYTES = 2_000_000
"""Of the files as they are saved, and again of the text in them."""
MOST_UNZIPPED = 10_000_000
MOST_FILES = 100
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_PROBLEMS = 200


def check_size(name: str, size: int, files: int = 1) -> None:
    """Refuse what is past the limits."""
    if size > MOST_BYTES:
        raise InputError("bad_pack", f"{name} holds more than {MOST_BYTES:,} bytes.")
    if files > MOST_FILES:
        raise InputError("bad_pack", f"{name} holds more than {MOST_FILES} files or sheets.")
