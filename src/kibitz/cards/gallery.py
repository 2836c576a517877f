"""What cards are illustrated with: the pack's pictures, the game's drawings, and our icons."""

import io
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from kibitz.errors import GameError, InputError
from kibitz.packs.markup import ICONS, our_icon
from kibitz.packs.pictures import PictureError, PictureNames, listed, loaders_of, opened
from kibitz.paper import WHITE, Area, Art, Picture, Shape

SVG = "http://www.w3.org/2000/svg"
ICON_SIDE = 24
MILLIMETRES_AN_INCH = 25.4
JPEG_QUALITY = 90


class Gallery:
    """``art`` is the game's folder of drawings."""

    def __init__(self, files: Mapping[str, str], art: Path = Path()) -> None:
        self.digests, self.loaders = listed(files), loaders_of(files)
        self.names, self._art = PictureNames(self.digests), art

    def has_icon(self, name: str) -> bool:
        """Whether ``[name]`` stands for one."""
        return bool(self.names.icon(name) or our_icon(name))

    def icon(self, name: str, area: Area, colour: str | None = None) -> list[Shape | Picture]:
        """In a square. The pack's own comes first, and ours can be given a colour."""
        if path := self.names.icon(name):
            return [Picture(area.x, area.y, area.width, area.height, path, whole=True)]
        symbol = _symbols(ICONS)[our_icon(name)]
        fills = {"": colour or symbol.attrib["color"], "light": WHITE}
        place = {"x": area.x, "y": area.y, "scale": area.width / ICON_SIDE}
        return [
            Shape(path.attrib["d"], fill=fills[path.get("class", "")], dash=(), line=None, **place)
            for path in symbol
        ]

    def drawing(self, art: Art) -> tuple[str, float, float, float]:
        """A symbol's markup, and the place and scale that fit it to the middle of its area."""
        symbols = _symbols(self._art / art.file)
        symbol = symbols.get(art.symbol, symbols.get(art.otherwise))
        if symbol is None:
            raise GameError(f'{self._art / art.file} has no <symbol> "{art.symbol}".')
        left, top, width, height = map(float, symbol.attrib["viewBox"].replace(",", " ").split())
        scale = min(art.width / width, art.height / height)
        x = art.x + (art.width - width * scale) / 2 - left * scale
        y = art.y + (art.height - height * scale) / 2 - top * scale
        return _markup(symbol).replace("currentColor", art.colour), x, y, scale

    def is_at_hand(self, picture: Picture) -> bool:
        """Whether its bytes are."""
        return self.digests[picture.name] in self.loaders

    def scaled(self, picture: Picture, dpi: float) -> tuple[bytes, Area]:
        """As a JPEG, or a PNG if it has transparent parts, with the area that it then takes."""
        if not self.is_at_hand(picture):
            problem = f'The picture "{picture.name}" did not come with this copy of the pack.'
            raise InputError("bad_pack", problem)
        data = self.loaders[self.digests[picture.name]]()
        try:
            return _scaled(opened(data), picture, dpi / MILLIMETRES_AN_INCH)
        except (PictureError, OSError, ValueError, SyntaxError) as error:
            reason = error if isinstance(error, PictureError) else "is damaged. Save it again."
            raise InputError("bad_pack", f'The picture "{picture.name}" {reason}') from None


def _scaled(image: Any, picture: Picture, density: float) -> tuple[bytes, Area]:
    from PIL import Image, ImageOps

    image.draft("RGB", (round(max(picture.width, picture.height) * density) + 1,) * 2)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    is_cut_out = image.has_transparency_data and image.convert("RGBA").getextrema()[3][0] < 255
    image = (
        image if image.mode == "RGB" and not is_cut_out else image.convert("RGBA"[: 3 + is_cut_out])
    )
    scales = (picture.width / image.width, picture.height / image.height)
    scale = min(scales) if is_cut_out or picture.whole else max(scales)
    width, height = (
        min(picture.width, image.width * scale),
        min(picture.height, image.height * scale),
    )
    left, top = max(0, image.width - width / scale) / 2, max(0, image.height - height / scale) / 2
    size = [max(1, round(each * min(density, 1 / scale))) for each in (width, height)]
    crop = (left, top, image.width - left, image.height - top)
    image = image.resize(size, Image.Resampling.BICUBIC, crop, reducing_gap=2)
    image.info.clear()  # a colour profile would be the old mode's, and a camera's notes are private
    saved = io.BytesIO()
    image.save(saved, "PNG" if is_cut_out else "JPEG", quality=JPEG_QUALITY, subsampling=0)
    x, y = picture.x + (picture.width - width) / 2, picture.y + (picture.height - height) / 2
    return saved.getvalue(), Area(x, y, width, height)


@cache
def _symbols(file: Path) -> dict[str, ElementTree.Element]:
    root = ElementTree.parse(file)  # noqa: S314 - a game's or ours, never a pack's
    return {each.get("id", ""): each for each in root.iter(f"{{{SVG}}}symbol")}


@cache
def _markup(symbol: ElementTree.Element) -> str:
    group = ElementTree.Element(f"{{{SVG}}}g", symbol.attrib)
    group.extend(symbol)
    return ElementTree.tostring(group, "unicode")
