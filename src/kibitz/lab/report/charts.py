"""Charts, as SVG to put straight into the page."""

import io
import textwrap
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kibitz.lab.summary import Average, Share

WIDTH, ROW = 5.6, 0.27
"""In inches."""
INK, FAINT, GREEN, BLUE, ORANGE = "#26221d", "#6a6254", "#1c7354", "#2563c9", "#cc4209"
MOST_BARS = 40
LABEL_WIDTH, LABEL_LINES, LINE = 32, 3, 0.16
"""In letters, lines and inches. A longer label would leave its chart no room."""
STYLE: dict[Any, object] = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "kibitz",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": "#dcd3c0",
    "axes.labelcolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": FAINT,
    "ytick.color": INK,
}


def shares(rows: Sequence[Share], fair: float | None) -> str:
    """A dot for each share, on its interval. Those that are clear of fair are coloured."""
    axes = _dots([(row.name, row.share, row.interval, f"{row.share:.1%}") for row in rows], fair)
    ends = [end for row in rows for end in row.interval]
    axes.set_xlim(max(0, min(ends) - 0.1), min(1, max(ends) + 0.1))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _svg(axes)


def averages(rows: Sequence[Average], even: float | None) -> str:
    """The same for points or chips."""
    axes = _dots([(row.name, row.mean, row.interval, row.written(row.mean)) for row in rows], even)
    axes.margins(x=0.2)
    axes.locator_params(axis="x", nbins=6)
    return _svg(axes)


def _dots(rows: Sequence[tuple[str, float, tuple[float, float], str]], fair: float | None) -> Axes:
    labels, taller = _wrapped(name for name, *_ in rows)
    axes = _axes(0.55 + (ROW + taller) * len(rows))
    for place, (_, value, (low, high), written) in enumerate(rows):
        colour = GREEN if fair is None or low <= fair <= high else BLUE if low > fair else ORANGE
        axes.plot([low, high], [place] * 2, color=colour, linewidth=5, alpha=0.3)
        axes.plot(value, place, "o", color=colour, clip_on=False)
        beside = axes.get_yaxis_transform()
        axes.text(1.03, place, written, transform=beside, va="center")
    if fair is not None:
        axes.axvline(fair, color=FAINT, linestyle=":", linewidth=1)
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    return axes


def grid(names: Sequence[str], cells: Sequence[Sequence[Share | None]]) -> str:
    """How each row's faction does against each column's."""
    labels, taller = _wrapped(names)
    axes = _axes(1.1 + (0.5 + taller) * len(names))
    colours = LinearSegmentedColormap.from_list("fairness", ["#f0a37a", "#fffdf8", "#8fb1ec"])
    values = [[float("nan") if cell is None else cell.share for cell in row] for row in cells]
    axes.pcolormesh(values, cmap=colours, vmin=0.3, vmax=0.7, edgecolors="#ece5d6")
    for down, row in enumerate(cells):
        for across, cell in enumerate(row):
            text = "" if cell is None else str(cell).replace(" (", "\n(")
            axes.text(across + 0.5, down + 0.5, text, ha="center", va="center", fontsize=9)
    middles = [place + 0.5 for place in range(len(names))]
    axes.set_xticks(middles, labels, rotation=25, ha="right", color=INK)
    axes.set_yticks(middles, labels)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    return _svg(axes)


def histogram(counts: Mapping[int, int], label: str) -> str:
    """The share of matches at each number."""
    axes, least, total = _axes(2.2), min(counts), sum(counts.values())
    width = (max(counts) - least) // MOST_BARS + 1
    edges = [edge - 0.5 for edge in range(least, max(counts) + width + 1, width)]
    weights = [count / total for count in counts.values()]
    axes.hist(list(counts), edges, weights=weights, color=GREEN, rwidth=0.88)
    axes.set_xlim(edges[0] - 2 * (len(edges) < 4), edges[-1] + 2 * (len(edges) < 4))
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _svg(axes)


def line(points: Mapping[int, float], label: str) -> str:
    """How a figure goes."""
    axes = _axes(1.9)
    axes.plot(list(points), list(points.values()), color=GREEN, marker="o", markersize=3)
    axes.set_xlabel(label)
    axes.set_ylim(bottom=min(0, *points.values()))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _svg(axes)


def bars(parts: Mapping[str, float]) -> str:
    """Parts of a whole."""
    labels, taller = _wrapped(parts)
    axes = _axes(0.3 + (0.32 + taller) * len(parts))
    drawn = axes.barh(range(len(parts)), list(parts.values()), color=GREEN, height=0.6)
    axes.bar_label(drawn, [f"{part:.1%}" for part in parts.values()], padding=4)
    axes.set_yticks(range(len(parts)), labels)
    axes.set_xlim(0, 1.15)
    axes.invert_yaxis()
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)
    return _svg(axes)


def _wrapped(names: Iterable[str]) -> tuple[list[str], float]:
    """The labels, and how much taller each row must be for them."""
    lines = [textwrap.wrap(name, LABEL_WIDTH, max_lines=LABEL_LINES) for name in names]
    return ["\n".join(each) for each in lines], LINE * (max([1, *map(len, lines)]) - 1)


def _axes(height: float) -> Axes:
    return Figure(figsize=(WIDTH, height), layout="constrained").add_subplot()


def _svg(axes: Axes) -> str:
    text, figure = io.StringIO(), axes.get_figure(root=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # missing from the font that only measures
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        if figure:
            figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
    return text.getvalue()[text.getvalue().index("<svg") :]
