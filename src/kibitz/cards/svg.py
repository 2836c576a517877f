"""A face as SVG, for a screen. Each run of letters is held to its width, in whatever font."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from xml.sax.saxutils import escape, quoteattr

from kibitz.cards.card_set import Card
from kibitz.cards.fonts import POINT, Fonts
from kibitz.cards.gallery import SVG, Gallery
from kibitz.cards.typesetting import Drawn, Run, Setting
from kibitz.paper import WHITE, Art, Box, Picture, Shape, Text

DPI = 180
UNITS = 10
"""To a millimetre. Browsers set type badly at sizes of a few units."""
FAMILIES = {False: "DejaVu Sans,Verdana,sans-serif", True: "DejaVu Serif,Georgia,serif"}
SCREEN_FONTS = Fonts(installed=False)
"""The browser has its own for Chinese, whose characters are one em wide in any."""


def drawn_on(card: Card, gallery: Gallery) -> Iterator[Drawn]:
    """Its front, with the texts set."""
    for mark in card.front:
        if isinstance(mark, Text):
            yield from Setting(mark, SCREEN_FONTS, gallery).drawn()
        else:
            yield mark


def as_svg(card: Card, gallery: Gallery) -> str:
    """A picture that is not at hand is left out."""
    width, height = card.size
    marks = [Box(0, 0, width, height, fill=WHITE), *drawn_on(card, gallery)]
    size = {"width": UNITS * width, "height": UNITS * height}
    box = f"0 0 {size['width']:g} {size['height']:g}"
    inside = "".join(_element(each, gallery) for each in marks)
    whole = {"xmlns": SVG, "viewBox": box, "preserveAspectRatio": "none"}
    return _tag("svg", whole | size | {"text-rendering": "geometricPrecision"}, inside)


def _element(mark: Drawn, gallery: Gallery) -> str:
    match mark:
        case Run():
            return _run(mark)
        case Box():
            lengths = _lengths(
                x=mark.x, y=mark.y, width=mark.width, height=mark.height, rx=mark.radius
            )
            return _tag("rect", lengths | _paint(mark, UNITS * mark.weight))
        case Shape():
            dashes = " ".join(f"{each / mark.scale:g}" for each in mark.dash) or None
            line = {
                "stroke-linejoin": "round",
                "stroke-linecap": "round",
                "stroke-dasharray": dashes,
            }
            path = {"d": mark.path, "transform": _placing(mark.x, mark.y, mark.scale)}
            return _tag(
                "path", path | _paint(mark, mark.weight / mark.scale) | (line if mark.line else {})
            )
        case Art():
            markup, *place = gallery.drawing(mark)
            return _tag("g", {"transform": _placing(*place)}, markup)
        case Picture():
            return _picture(mark, gallery) if gallery.is_at_hand(mark) else ""


def _run(run: Run) -> str:
    style = {
        "font-family": FAMILIES[run.style.serif],
        "font-weight": "bold" if run.style.bold else None,
        "font-style": "italic" if run.style.italic else None,
        "fill": run.colour,
        "lengthAdjust": "spacingAndGlyphs",
    }
    lengths = _lengths(x=run.x, y=run.y, textLength=run.width)
    text = escape(re.sub("^ | $|[\ufffe\uffff]", "\N{NO-BREAK SPACE}", run.text))
    return _tag("text", lengths | style | {"font-size": UNITS * run.size * POINT}, text)


def _picture(picture: Picture, gallery: Gallery) -> str:
    data, area = gallery.scaled(picture, DPI)
    kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
    source = {"href": f"data:image/{kind};base64,{b64encode(data).decode()}"}
    lengths = _lengths(x=area.x, y=area.y, width=area.width, height=area.height)
    return _tag("image", lengths | source | {"preserveAspectRatio": "none"})


def _paint(mark: Box | Shape, weight: float) -> dict[str, object]:
    line = {"stroke": mark.line, "stroke-width": weight} if mark.line else {}
    return {"fill": mark.fill or "none", **line}


def _lengths(**millimetres: float) -> dict[str, object]:
    return {name: float(UNITS * length) for name, length in millimetres.items()}


def _placing(x: float, y: float, scale: float) -> str:
    return f"translate({UNITS * x:.2f} {UNITS * y:.2f}) scale({UNITS * scale:.4f})"


def _tag(name: str, attributes: Mapping[str, object], inside: str = "") -> str:
    written = "".join(
        f" {key}={quoteattr(f'{round(value, 2):g}' if isinstance(value, float) else str(value))}"
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>"
