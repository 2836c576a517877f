"""How large a pack may be."""

from kibitz.errors import InputError

MOST_BYTES = 2_000_000
"""Of the files as they are saved, and again of the text in them."""
MOST_UNZIPPED = 10_000_000
MOST_FILES = 100
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_PROBLEMS = 200
MOST_SETTINGS = 100_000
MOST_PICTURES = 5_000
MOST_PICTURE_BYTES = 20_000_000
MOST_PIXELS = 25_000_000
MOST_ART_BYTES = 400_000_000
MOST_STORED_ART = 20_000_000
"""On a server, so that a match file with all of a pack's pictures can be uploaded again."""
MOST_DOTS = 500
"""In a line of settings: the time to read a dotted key grows with the square of its parts."""


def check_size(name: str, size: int, files: int = 1) -> None:
    """Refuse what is past the limits."""
    if size > MOST_BYTES:
        raise InputError("bad_pack", f"{name} holds more than {MOST_BYTES:,} bytes.")
    if files > MOST_FILES:
        raise InputError("bad_pack", f"{name} holds more than {MOST_FILES} files or sheets.")


def check_stored_art(size: int) -> None:
    """Refuse more than a server keeps for one pack."""
    if size > MOST_STORED_ART:
        problem = f"The pack's pictures have more than {MOST_STORED_ART:,} bytes, which is all that"
        raise InputError("bad_pack", f"{problem} a server takes. Save them as smaller JPEG files.")


def checked_settings(name: str, text: str) -> str:
    """The text of the settings, unless it is past their limits."""
    if len(text) > MOST_SETTINGS or any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        limits = f"{MOST_SETTINGS:,} characters, or {MOST_DOTS} dots in a line"
        raise InputError("bad_pack", f"{name} has more than {limits}.")
    return text
