import csv
import io
import shutil

import pytest

from kibitz.engine import InputError, read_pack
from kibitz.games.tactics.game import Tactics
from support.tactics import FROZEN, edited

CLEAN = Tactics({}, FROZEN).pack
ROWS = list(csv.reader(io.StringIO(FROZEN["pieces.csv"])))


def written(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


def with_defence(suffix):
    return [ROWS[0], *([*row[:8], row[8] + suffix, *row[9:]] for row in ROWS[1:])]


SAVED = {
    "excel": written(ROWS, end="\r\n").encode("utf-8-sig"),
    "semicolons and decimal commas": written(with_defence(",00"), ";").encode(),
    "unicode text": written(ROWS, "\t", "\r\n").encode("utf-16"),
    "old mac": written(ROWS, end="\r").encode(),
    "scientific": written(
        [ROWS[0], *([*row[:4], f"{int(row[4]):.2E}", *row[5:]] for row in ROWS[1:])]
    ).encode(),
    "percent signs": written(with_defence(" %")).encode(),
    "title and gaps": written([["My pieces"], [], *ROWS[:5], [""] * 14, *ROWS[5:], []]).encode(),
    "header spelling": written(
        [[f" {c.replace('_', ' ').title()}" for c in ROWS[0]], *ROWS[1:]]
    ).encode(),
    "reordered, with notes": written([[*row[::-1], "notes"] for row in ROWS]).encode(),
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FROZEN.items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


@pytest.mark.parametrize("how", SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(folder, how):
    (folder / "pieces.csv").write_bytes(SAVED[how])
    assert Tactics({}, read_pack(folder)).pack == CLEAN


def problems(files):
    with pytest.raises(InputError) as caught:
        Tactics({}, files)
    return str(caught.value)


def test_all_bad_cells_are_named_at_once():
    files = edited(FROZEN, "pieces.csv", ["engineer"], life="lots")
    files = edited(files, "maps.csv", ["uac"], appear="120")
    assert problems(files).splitlines() == [
        """pieces.csv, row 3: "life" is 'lots', but should be a whole number.""",
        """maps.csv, row 4: "appear" is '120', but should be less than or equal to 100.""",
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (edited(FROZEN, "pieces.csv", ["engineer"], life="1.000"), 'row 3: "life"'),
        (edited(FROZEN, "pieces.csv", ["engineer"], attack_min=99), "attack_min is above"),
        (
            edited(FROZEN, "pieces.csv", ["engineer"], ability="fly"),
            '"fly" is not in abilities.csv',
        ),
        (
            edited(FROZEN, "pieces.csv", ["engineer"], id="freshman"),
            '2 rows have the id "freshman"',
        ),
        (edited(FROZEN, "pieces.csv", ["engineer"], penalty_from=3), "above penalty_to"),
        (edited(FROZEN, "abilities.csv", ["firewall"], defence=""), "needs a bonus"),
        (edited(FROZEN, "abilities.csv", ["taunt"], reach=""), '"taunt" needs "reach"'),
        (
            FROZEN | {"pieces.csv": FROZEN["pieces.csv"].replace("ability", "abilty")},
            'mean "ability"',
        ),
        (FROZEN | {"maps.csv": ""}, "maps.csv has no header"),
        (FROZEN | {"pack.toml": "format = 2"}, "needs a newer Kibitz"),
        (FROZEN | {"pack.toml": "format = "}, "pack.toml: Invalid value"),
        (FROZEN | {"pack.toml": FROZEN["pack.toml"] + "turn_limt = 3"}, 'mean "turn_limit"'),
        (
            {name: text for name, text in FROZEN.items() if name != "maps.csv"},
            "maps.csv is missing",
        ),
    ],
)
def test_a_bad_pack_names_its_cause(files, cause):
    assert cause in problems(files)


def test_an_encoding_that_would_be_a_guess_is_refused(folder):
    (folder / "pieces.csv").write_bytes(FROZEN["pieces.csv"].encode("cp1252"))
    with pytest.raises(InputError, match=r"pieces\.csv, line 5: this is not UTF-8"):
        read_pack(folder)


def test_a_pack_has_a_size_limit_and_must_be_one(folder):
    (folder / "huge.csv").write_bytes(b"x" * 2_000_001)
    with pytest.raises(InputError, match="more than 2,000,000 bytes"):
        read_pack(folder)
    shutil.rmtree(folder)
    with pytest.raises(InputError, match="is not a pack"):
        read_pack(folder)
