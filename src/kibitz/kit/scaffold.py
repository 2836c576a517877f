"""``kibitz new``: a copy of an example, under the names of the designer's own game."""

import keyword
import os
import re
import shlex
import shutil
import subprocess
import sys
import unicodedata
from importlib.util import find_spec
from pathlib import Path

from kibitz.engine import InputError
from kibitz.example_files import STARTER, example_names, examples_folder, files_of
from kibitz.kit.places import shortened
from kibitz.library import game_ids
from kibitz.library.saving import save_files
from kibitz.packs.pictures import is_picture

LONGEST_NAME = 40

README = """\
# {title}

A game for Kibitz. Change it into yours.

| in `src/{id}` | holds |
| --- | --- |
{contents}

`pyproject.toml` names the class `{kind}`. If you rename that, change it there too, and install
again. Of the tests in `tests/`, only the last suits any rules.

Install it from this folder, with the Python that runs Kibitz. If you start Kibitz with `./run`,
that is `.venv/run/bin/python` in its checkout, and `kibitz` below is that `run`.

```sh
python -m pip install -e . pytest
python -m pytest
kibitz serve --reload
kibitz check {id}
kibitz audit {id} --report report.html
{pack_commands}kibitz compile .
```
"""
PACK_COMMANDS = "kibitz pack export {id} cards.xlsx\nkibitz print {id}\n"
CONTENTS = {
    "rules.py": "the state, what is legal, and what happens",
    "game.py": "the game's id, its seats, and whatever else stays fixed",
    "heuristic.py": "advice for the bots",
    "schema.py": "the pack's settings and columns",
    "pack/": "the numbers and the cards, which a spreadsheet can edit",
    "locale/en.po": "every word that a player reads",
    "web/art/cover.svg": "the picture on the home page",
}

IGNORED = "__pycache__/\n*.egg-info/\n.compiled/\nbuild/\n"


def new_game(folder: Path, example: str = STARTER) -> str:
    """Make the package in a folder that is new or empty, and return the game's id."""
    if example not in (known := example_names()):
        problem = f'There is no example "{example[:60]}". Pick one of: {", ".join(known)}.'
        raise InputError("bad_input", problem)
    game_id = _id_for(folder.resolve().name)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError("bad_input", f"{folder} is there already. Pick another name.")
    except OSError as error:
        raise InputError("bad_input", f"Cannot write {folder}: {error.strerror}.") from None
    files = _files_for(game_id, example)
    save_files(folder, files.items())
    return game_id


def _files_for(game_id: str, example: str) -> dict[str, bytes]:
    """An example uses its name only for itself, so that each use of the word can be replaced."""
    project = examples_folder() / example
    paths = {path.relative_to(project).as_posix(): path for path in files_of(example)}
    texts = {name: path.read_text("utf-8") for name, path in paths.items() if not is_picture(name)}
    title = game_id.replace("_", " ").title()
    code = "".join(text for path, text in texts.items() if path.endswith(".py"))
    kind = _class_for(title, code.replace(example.title(), ""))
    names = {example: game_id, f"kibitz-game-{example}": f"kibitz-game-{game_id.replace('_', '-')}"}
    files = {".gitignore": IGNORED.encode()}
    files["README.md"] = _readme(project, game_id, title, kind).encode()
    for name, path in paths.items():
        proper = {example.title(): title if name.endswith(".po") else kind}
        data = (
            _replaced(texts[name], names | proper).encode() if name in texts else path.read_bytes()
        )
        files[name.replace(f"src/{example}/", f"src/{game_id}/")] = data
    return files


def _replaced(text: str, words: dict[str, str]) -> str:
    return re.sub(rf"\b({'|'.join(words)})\b", lambda found: words[found[0]], text)


def _class_for(title: str, code: str) -> str:
    """A game called Match or Deck must not hide the class of that name."""
    kind = title.replace(" ", "")
    is_taken = keyword.iskeyword(kind) or re.search(rf"\b{kind}\b", code)
    return f"{kind}Game" if is_taken else kind


def _readme(project: Path, game_id: str, title: str, kind: str) -> str:
    present = [name for name in CONTENTS if (project / "src" / project.name / name).exists()]
    return README.format(
        id=game_id,
        title=title,
        kind=kind,
        contents="\n".join(f"| `{name}` | {CONTENTS[name]} |" for name in present),
        pack_commands=PACK_COMMANDS.format(id=game_id) if "pack/" in present else "",
    )


def _id_for(name: str) -> str:
    game_id = re.sub(r"[- ]", "_", name.lower())
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", game_id) or len(name) > LONGEST_NAME:
        problem = (
            f'"{name[:60]}" cannot name a game. Use up to {LONGEST_NAME} of a to z, digits and '
            "hyphens, beginning with a letter. Its title, in locale/en.po, may be anything."
        )
        plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
        slug = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", "")))
        if slug[:1].isalpha() and len(slug) <= LONGEST_NAME:
            problem += f' Try "{slug}".'
    elif game_id in game_ids():
        problem = f'There is a game "{game_id}" already. Pick another name.'
    elif keyword.iskeyword(game_id) or game_id in sys.stdlib_module_names or _is_module(game_id):
        problem = f'Python already has a use for "{game_id}". Try "{game_id}_game".'
    else:
        return game_id
    raise InputError("bad_input", problem)


def _is_module(name: str) -> bool:
    spec = find_spec(name)
    return spec is not None and spec.origin is not None  # a bare folder of that name has none


def shell(*words: object) -> str:
    """A command, quoted for this system's shell."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def program(path: Path) -> str:
    """A program as it may be typed in the present folder."""
    short = shortened(path)
    return shell(short if short.is_absolute() else f".{os.sep}{short}")


def kibitz_command() -> str:
    """What starts this very Kibitz."""
    environment = Path(sys.prefix)
    script = environment.parent.parent / ("run.cmd" if os.name == "nt" else "run")
    if environment.parts[-2:] == (".venv", "run") and script.is_file():
        return program(script)
    found = shutil.which("kibitz")
    if found and Path(found).resolve().parent == Path(sys.executable).parent.resolve():
        return "kibitz"
    return f"{program(Path(sys.executable))} -m kibitz"


def install_command(folder: Path) -> str:
    """What installs a game beside this very Kibitz. Its path can never be taken for a name."""
    python, game = program(Path(sys.executable)), program(folder.absolute())
    if find_spec("pip") is None:  # uv makes environments without it
        return f"uv pip install --python {python} -e {game}"
    return f"{python} -m pip install -e {game}"
