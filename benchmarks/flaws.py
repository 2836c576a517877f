"""Flaws that are planted in packs by a seed, and how many of them ``kibitz audit`` finds."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.expert.commands import example, kibitz, workshop
from benchmarks.measure import Row
from benchmarks.second_look import not_borne_out

SEED = 1
MINUTES = {"tactics": 5.0, "mentor": 5.0}
EXAMPLES_MINUTES = 2.0
"""For two players alone. An audit with no flags gives those about twice as long."""

Cells = dict[str, str]


@dataclass
class Pack:
    """A pack that is being spoilt. Each flaw is a finding's kind, and its subject if it has one."""

    files: dict[str, str]
    chance: Random
    flaws: list[tuple[str, str | None]] = field(default_factory=list)

    def spoil(
        self, kind: str, table: str, fits: Callable[[Cells], object] = bool, **cells: object
    ) -> None:
        """Write these cells into a row that fits, and that has no flaw yet."""
        rows = self._rows(table)
        taken = {subject for _, subject in self.flaws}
        row = self.chance.choice([each for each in rows if fits(each) and each["id"] not in taken])
        row |= {name: str(value) for name, value in cells.items()}
        self._write(table, rows)
        self.flaws.append((kind, row["id"]))

    def set(self, kind: str, subject: str | None = None, **settings: int) -> None:
        """Change pack.toml."""
        for name, value in settings.items():
            line = re.compile(rf"^{name} = .*$", re.MULTILINE)
            self.files["pack.toml"] = line.sub(f"{name} = {value}", self.files["pack.toml"])
        self.flaws.append((kind, subject))

    def favour_a_course(self) -> None:
        """Of Tactics: its own pieces get more life."""
        rows = self._rows("pieces")
        spoilt = {row["course"] for row in rows if row["id"] in {name for _, name in self.flaws}}
        course = self.chance.choice(sorted({row["course"] for row in rows} - spoilt - {""}))
        for row in rows:
            row["life"] = str(int(row["life"]) * (2 if row["course"] == course else 1))
        self._write("pieces", rows)
        self.flaws.append(("faction", course))

    def _rows(self, table: str) -> list[Cells]:
        return list(csv.DictReader(io.StringIO(self.files[f"{table}.csv"])))

    def _write(self, table: str, rows: list[Cells]) -> None:
        writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        self.files[f"{table}.csv"] = text.getvalue()


def _wares(pack: Pack) -> None:
    blank = dict.fromkeys(("coins", "fame", "draws", "plays", "power"), 0)
    pack.spoil("too_strong", "wares", lambda row: int(row["cost"]) <= 4, fame=7)
    pack.spoil("useless", "wares", lambda row: int(row["cost"]) <= 5, **blank, effect="none")
    pack.spoil("unreachable", "wares", cost=20)


def _wares_and_seats(pack: Pack) -> None:
    _wares(pack)
    pack.set("seat", head_start=9)


def _posters(pack: Pack) -> None:
    """The match is over before any ware can pay for itself."""
    pack.set("dominant_strategy", "finish", poster_cost=1, goal=8)
    pack.spoil("unreachable", "wares", cost=20)


def _orders(pack: Pack) -> None:
    pack.spoil("useless", "orders", lambda row: int(row["points"]) <= 7, points=0)
    pack.spoil("unreachable", "orders", plums=9, squash=9)


def _a_crop(pack: Pack) -> None:
    pack.spoil("too_strong", "crops", lambda row: int(row["copies"]) <= 3, points=9)
    _orders(pack)


def _an_order(pack: Pack) -> None:
    pack.spoil("too_strong", "orders", lambda row: int(row["points"]) <= 6, points=30)
    _orders(pack)


def _gear(pack: Pack) -> None:
    pack.spoil("too_strong", "cards", lambda row: row["effect"] == "dash", power=10)
    pack.spoil("unreachable", "cards", copies=0)


def _no_summit(pack: Pack) -> None:
    pack.set("stalemate", summit=400, rounds=12)
    pack.set("seat", head_start=20)
    pack.spoil("unreachable", "cards", copies=0)


def _pieces(pack: Pack) -> None:
    def is_common(row: Cells) -> bool:
        return not row["course"]

    pack.spoil("too_strong", "pieces", is_common, life=70, attack_min=12, attack_max=36)
    pack.spoil("useless", "pieces", is_common, life=1, attack_min=0, attack_max=1)
    pack.favour_a_course()


def _cards(pack: Pack) -> None:
    pack.spoil("too_strong", "skills", lambda row: row["copies"] == "2", power=6, copies=4)
    pack.spoil("useless", "assistants", price=99)
    pack.spoil("unreachable", "lessons", copies=0)
    pack.spoil("unreachable", "specials", copies=0)


RUNS: list[tuple[str, Callable[[Pack], object]]] = [
    ("foundry", _wares),
    ("foundry", _wares_and_seats),
    ("foundry", _posters),
    ("harvest", _a_crop),
    ("harvest", _an_order),
    ("ascent", _gear),
    ("ascent", _no_summit),
    ("ascent", lambda pack: pack.set("skill", summit=1, head_start=0, first_cards=0, sides=20)),
    ("meadows", lambda pack: pack.set("seat", head_start=14)),
    (
        "meadows",
        lambda pack: pack.spoil("too_strong", "lands", lambda row: row["id"] == "spring", points=9),
    ),
    ("tactics", _pieces),
    ("mentor", _cards),
]


def planted(number: int) -> tuple[str, Pack]:
    """The game and the pack of one of the runs."""
    game, plant = RUNS[number]
    pack = Pack(dict(example(game).pack_files), Random(f"{SEED} {number}"))
    plant(pack)
    return game, pack


def audited(game: str, pack: Pack) -> dict[str, Any]:
    """What ``kibitz audit --json`` prints."""
    with TemporaryDirectory() as folder:
        for name, text in pack.files.items():
            Path(folder, name).write_text(text, "utf-8")
        minutes = MINUTES.get(game, EXAMPLES_MINUTES)
        return kibitz("audit", game, f"--pack={folder}", "--seats=2", f"--minutes={minutes}")


def _is(flaw: tuple[str, str | None], finding: dict[str, Any]) -> bool:
    return finding["kind"] == flaw[0] and flaw[1] in (None, finding["subject"])


def rows() -> Iterator[Row]:
    """A finding that was not planted gets a second look, ten times as long."""
    found, flaws, most_false = 0, 0, 0
    with workshop():
        for game, pack in map(planted, range(len(RUNS))):
            audit = audited(game, pack)
            missed = [f for f in pack.flaws if not any(_is(f, each) for each in audit["findings"])]
            others = [
                each for each in audit["findings"] if not any(_is(f, each) for f in pack.flaws)
            ]
            false = not_borne_out(audit, pack.files, others)
            found, flaws = found + len(pack.flaws) - len(missed), flaws + len(pack.flaws)
            most_false = max(most_false, len(false))
            told = [f"missed {kind} {subject or ''}" for kind, subject in missed]
            told += [f"{'false' if e in false else 'true'}: {e['text']}" for e in others]
            figure = f"{len(pack.flaws) - len(missed)} of {len(pack.flaws)}"
            yield Row(f"{game}: flaws found", figure, "; ".join(told))
    yield Row("Planted flaws found", f"{found} of {flaws}", target="27 of 30")
    yield Row("Most findings of a run that are not borne out", str(most_false), target="1")
