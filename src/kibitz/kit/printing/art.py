"""A game's SVG symbols and shapes, as drawings that fpdf2 can place."""

from xml.etree import ElementTree

from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject

from kibitz.cards.gallery import SVG, Gallery
from kibitz.paper import Art, Shape


class Drawings:
    """Each is parsed once."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._parsed: dict[str, GraphicsContext] = {}

    def art(self, art: Art, x: float, y: float) -> GraphicsContext:
        """A symbol."""
        markup, left, top, scale = self._gallery.drawing(art)
        return self._place(markup, x + left, y + top, scale)

    def shape(self, shape: Shape, x: float, y: float) -> GraphicsContext:
        """A path."""
        style = {
            "d": shape.path,
            "fill": shape.fill or "none",
            "stroke": shape.line or "none",
            "stroke-width": str(shape.weight / shape.scale if shape.line else 0),
            "stroke-linejoin": "round",
            "stroke-linecap": "round",
        }
        if shape.dash:
            style["stroke-dasharray"] = " ".join(str(each / shape.scale) for each in shape.dash)
        markup = ElementTree.tostring(ElementTree.Element("path", style), "unicode")
        return self._place(markup, x + shape.x, y + shape.y, shape.scale)

    def _place(self, markup: str, x: float, y: float, scale: float) -> GraphicsContext:
        if markup not in self._parsed:
            self._parsed[markup] = SVGObject(f'<svg xmlns="{SVG}">{markup}</svg>').base_group
        placed = GraphicsContext()
        placed.transform = Transform.scaling(scale).translate(x, y)
        placed.add_item(self._parsed[markup], clone=False)
        return placed
