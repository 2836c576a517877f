"""A pack's pictures. Its files list them by name and hash; their bytes are kept apart.

So a pack stays small enough to send to a worker at every move, however much art it has.
"""

import hashlib
import io
import json
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from kibitz.errors import InputError
from kibitz.packs.limits import MOST_ART_BYTES, MOST_PICTURE_BYTES, MOST_PICTURES, MOST_PIXELS

ART = ".art"
"""Among a pack's files: JSON with the SHA-256 of each picture, by its path."""
ENDINGS = (".png", ".jpg", ".jpeg")
FORMATS = ("PNG", "JPEG")
BACK = "back"
PICTURE_HEADINGS = "picture image art artwork illustration img immagine imagem bild 圖片 图片"

Load = Callable[[], bytes]
Offered = tuple[str, int, Load]
"""A picture that lies with a pack: its path, its size, and how to read it."""


class PictureError(ValueError):
    """The end of a sentence about a picture."""


class Listing(str):
    """The text of ``ART``, with a way to load each picture by its hash. Pickling drops that."""

    loaders: Mapping[str, Load]
    is_lent = False
    """Whether a server has put its pictures in memory for a moment."""

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def listing(digests: Mapping[str, str], loaders: Mapping[str, Load]) -> Listing:
    """The file that lists these pictures."""
    made = Listing(json.dumps(digests, sort_keys=True))
    made.loaders = {each: loaders[each] for each in digests.values() if each in loaders}
    return made


def listed(files: Mapping[str, str]) -> dict[str, str]:
    """The hash of each of a pack's pictures, by its path."""
    return dict(json.loads(files.get(ART, "{}")))


def loaders_of(files: Mapping[str, str]) -> Mapping[str, Load]:
    """By hash, the pictures that are at hand. A pack out of a database or a pickle has none."""
    text = files.get(ART)
    return text.loaders if isinstance(text, Listing) else {}


def with_pictures(files: Mapping[str, str], pictures: Mapping[str, bytes]) -> dict[str, str]:
    """The pack, with these at hand too."""
    if ART not in files:
        return dict(files)
    made = Listing(files[ART])
    made.loaders = {**loaders_of(files), **{n: partial(bytes, d) for n, d in pictures.items()}}
    made.is_lent = True
    return {**files, ART: made}


def release_pictures(files: Mapping[str, str] | None) -> None:
    """Let go of what ``with_pictures`` lent: an open game may be kept for long."""
    if isinstance(text := (files or {}).get(ART), Listing) and text.is_lent:
        text.loaders = {}


def picture_files(files: Mapping[str, str]) -> dict[str, bytes]:
    """Those that are at hand, by a path that cannot lead out of a folder."""
    loaders = loaders_of(files)
    return {
        "/".join(step for step in re.split(r"[/\\:]", path) if step.strip(".")): loaders[digest]()
        for path, digest in listed(files).items()
        if digest in loaders
    }


def digest_of(data: bytes) -> str:
    """What a picture is known by."""
    return hashlib.sha256(data).hexdigest()


def is_picture(name: str) -> bool:
    """By its ending."""
    return name.lower().endswith(ENDINGS)


def is_media(part: str) -> bool:
    """Whether a part of an archive counts as art, and not as text."""
    return (is_picture(part) and not part.startswith("xl/")) or part.startswith("xl/media/")


def list_pictures(
    offered: Iterable[Offered], texts: Mapping[str, str] | None
) -> tuple[Listing | None, dict[str, str]]:
    """Those whose names occur in any ``texts``; and what is wrong with the others, by path."""
    wanted = list(offered)
    if wanted and texts is not None:
        said = "\n".join([*texts, *texts.values()])
        words, cells = {BACK, *_words(said)}, {*map(stem_key, set(re.split(r'[,;\t|"\n]', said)))}
        wanted = [
            (path, size, load)
            for path, size, load in wanted
            if stem_key(path) in cells or words.issuperset(_words(PurePosixPath(path).stem))
        ]
    too_large = f"has more than {MOST_PICTURE_BYTES:,} bytes. Save it smaller."
    faulty = {path: too_large for path, size, _ in wanted if size > MOST_PICTURE_BYTES}
    wanted = [each for each in wanted if each[0] not in faulty]
    if len(wanted) > MOST_PICTURES or sum(size for _, size, _ in wanted) > MOST_ART_BYTES:
        limits = f"{MOST_PICTURES:,} pictures, or {MOST_ART_BYTES:,} bytes of them"
        raise InputError("bad_pack", f"The pack has more than {limits}.")
    digests, loaders = {}, dict[str, Load]()
    for path, _, load in wanted:
        try:
            digests[path] = digest = digest_of(load())
            loaders[digest] = partial(_unchanged, path, digest, load)
        except PictureError as error:
            faulty[path] = str(error)
    return listing(digests, loaders) if digests else None, faulty


def _unchanged(path: str, digest: str, load: Load) -> bytes:
    try:
        data = load()
    except PictureError as error:
        raise InputError("bad_pack", f"{path} {error}") from None
    if digest_of(data) != digest:
        raise InputError("bad_pack", f"{path} has changed since the pack was read. Start again.")
    return data


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _folded(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


class PictureNames:
    """Finds a picture as people name it: in any case, with or without its folder and ending."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._found: dict[tuple[str | None, str], list[str]] = defaultdict(list)
        """By the folder that they lie in, or None for any; and by their stem."""
        for path in sorted(paths):
            for folder in (None, _folder_of(path)):
                self._found[folder, stem_key(path)].append(path)

    def __bool__(self) -> bool:
        return bool(self._found)

    def matches(self, name: str) -> list[str]:
        """All that fit it best. One in another folder than is named does not fit."""
        wanted = _folded(name).replace("\\", "/").removeprefix("./")
        stem, folder = stem_key(wanted), _folder_of(wanted)
        found = self._found.get((folder or None, stem)) or self._found.get(("", stem), [])

        def fit(path: str) -> tuple[bool, bool]:
            whole = _folded(path)
            bare = whole if is_picture(wanted) else whole.rpartition(".")[0]
            return f"/{bare}".endswith(f"/{wanted}") or wanted.endswith(f"/{bare}"), bare == wanted

        best = max(map(fit, found), default=None)
        return [path for path in found if fit(path) == best]

    def find(self, *names: str) -> str:
        """The path for the first of these that names one, or nothing."""
        return next((path for name in names if name for path in self.matches(name)), "")

    def icon(self, name: str) -> str:
        """The path for ``[name]`` in a text. One in the folder ``icons`` comes first."""
        return self.find(f"icons/{name}", name)


def stem_key(path: str) -> str:
    """What two spellings of a picture's name have in common."""
    name = path.rpartition("/")[2]
    stem = name.rpartition(".")[0] if is_picture(name) else name
    parted = re.sub(r"(?<=\d)[\W_]+(?=\d)", "+", _folded(stem))
    return re.sub(r"[^\w+]|_", "", parted) or stem


def _folder_of(path: str) -> str:
    return _folded(path).rpartition("/")[0].rpartition("/")[2]


def opened(data: bytes) -> Any:
    """A Pillow image, of which only the heading has been read."""
    from PIL import Image

    too_many = f"has more than {MOST_PIXELS:,} pixels. Save it smaller."
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise PictureError(too_many) from None
    except Exception:  # noqa: BLE001 - Pillow raises most things on a damaged file
        raise PictureError("is damaged, or is not a PNG or a JPEG. Save it again.") from None
    if image.width * image.height > MOST_PIXELS:
        raise PictureError(too_many)
    return image


def check_picture(data: bytes) -> None:
    """Read it through quickly: a PNG by its checksums, and a JPEG at an eighth of its size."""
    image = opened(data)
    try:
        if image.format == "PNG":
            image.verify()
        else:
            image.draft("L", (1, 1))
            image.load()
    except Exception:  # noqa: BLE001 - as above
        raise PictureError("is damaged or cut short. Save it again.") from None
