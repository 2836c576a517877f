"""A card's colour, in the three shades that layouts use."""

from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from functools import lru_cache

from PIL.ImageColor import getrgb

from kibitz.engine.presenting.hues import GREY, NAMED, hue_among

USUAL_HUE = 205
BRIGHTEST = 0.42
"""Of a dark shade, by the eye's weights: white letters must stand out on it."""
MOST_TOLD_APART = 50


@dataclass(frozen=True)
class Shades:
    """``hue`` is as a ``Tile`` has it."""

    hue: int
    dark: str
    soft: str
    pale: str

    def named(self, name: str) -> str | None:
        """What a layout means by a colour."""
        own = {"dark": self.dark, "soft": self.soft, "pale": self.pale}
        return own.get(name.lower()) or _exact(name)


@lru_cache(maxsize=512)
def of_hue(hue: int) -> Shades:
    """As the table's stylesheet has them."""
    turn, vivid = (215 / 360, 0.15) if hue == GREY else (hue / 360, 1)
    return _shades(hue, turn, vivid, _hex(hls_to_rgb(turn, 0.3, 0.52 * vivid)))


def shades_for(values: Sequence[str], chosen: Mapping[str, str | int]) -> dict[str, Shades]:
    """For a column's values. One that is no colour itself is given one that is free."""
    names = [each.lower() for each in dict.fromkeys(values) if each]
    among = names if len(names) <= MOST_TOLD_APART else []
    chosen = {name.lower(): colour for name, colour in chosen.items()}

    def shades(name: str) -> Shades:
        exact = None if name in chosen or (name in NAMED and name != "black") else _exact(name)
        if exact:
            return _of_colour(exact)
        return of_hue(hue_among(name, among, chosen) if name else USUAL_HUE)

    return {value: shades(value.lower()) for value in set(values)}


def _exact(name: str) -> str | None:
    try:
        return f"#{bytes(getrgb(name)[:3]).hex()}"
    except ValueError:
        return None


def _of_colour(colour: str) -> Shades:
    red, green, blue = channels = [each / 255 for each in bytes.fromhex(colour[1:])]
    turn, _, saturation = rgb_to_hls(red, green, blue)
    dimming = min(1, BRIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue or 1))
    vivid = min(1, 2 * saturation)
    hue = round(360 * turn) if vivid > 0.2 else GREY
    return _shades(hue, turn, vivid, _hex([each * dimming for each in channels]))


def _shades(hue: int, turn: float, vivid: float, dark: str) -> Shades:
    soft, pale = hls_to_rgb(turn, 0.78, 0.58 * vivid), hls_to_rgb(turn, 0.9, 0.62 * vivid)
    return Shades(hue, dark, _hex(soft), _hex(pale))


def _hex(channels: Sequence[float]) -> str:
    return f"#{bytes(round(255 * each) for each in channels).hex()}"
