"""A template, filled in and put into one HTML page with its styles, scripts and replays."""

import logging
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kibitz import __version__
from kibitz.cards.screen import embedded_faces, face_index
from kibitz.lab.broken_matches import crash_line
from kibitz.lab.job import Job
from kibitz.lab.names import Names, pack_title
from kibitz.lab.replays import Replay, replay
from kibitz.lab.report import table_files
from kibitz.library.games import AnyGame
from kibitz.library.messages import DEFAULT_LANGUAGE

HERE = Path(__file__).parent
TAGS = {
    "crash": "Crash",
    "stalemate": "No end",
    "too_strong": "Too strong",
    "dominant_strategy": "Dominant",
    "faction": "Unfair",
    "seat": "Unfair",
    "unreachable": "Out of reach",
    "useless": "Useless",
    "skill": "Luck",
}


class Shown:
    """The replays of a page, and what is wrong with those that cannot be drawn."""

    def __init__(self) -> None:
        self.replays: list[Replay] = []
        self.problems: list[str] = []

    def add(self, job: Job, match: int, title: str) -> int | None:
        """Play it again. Returns its place among the replays."""
        try:
            self.replays.append(replay(job, match, title))
        except Exception as error:  # noqa: BLE001 - a designer's presenter may raise anything
            self.problems.append(f"The {title.lower()} match cannot be shown: {crash_line(error)}.")
            return None
        return len(self.replays) - 1


def faces_of(game: AnyGame) -> dict[str, dict[str, object]]:
    """By label, what a table knows of each card, and its face. A report is worth having without."""
    try:
        index, faces = face_index(game, DEFAULT_LANGUAGE), embedded_faces(game)
    except Exception as error:  # noqa: BLE001 - a designer's printer may raise anything
        logging.getLogger(__name__).warning("The cards cannot be drawn: %s", crash_line(error))
        return {}
    return {label: {**index.get(label, {}), "address": face} for label, face in faces.items()}


def render(template: str, job: Job, shown: Shown | None = None, /, **facts: object) -> str:
    """Everything but the charts is escaped by the template, and their text by Matplotlib."""
    loader = FileSystemLoader(HERE / "templates")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    game, shown = job.open(), shown or Shown()
    names, seats = Names(game), max([0, *(len(each["roster"]) for each in shown.replays)])
    script, modules = table_files.linked((HERE / "replay.js").read_text("utf-8"))
    return templates.get_template(f"{template}.html").render(
        script=script,
        sorting=(HERE / "sorting.js").read_text("utf-8"),
        modules=modules,
        icons=table_files.icons(),
        faces=faces_of(game),
        words=names.messages.for_browser(),
        seat_names=[names.messages.seat(seat) for seat in range(seats)],
        style=table_files.styles() + (HERE / "report.css").read_text("utf-8"),
        version=__version__,
        names=names,
        pack=pack_title(job),
        t=names.messages.text,
        tags=TAGS,
        replays=shown.replays,
        unshown=shown.problems,
        **facts,
    )
