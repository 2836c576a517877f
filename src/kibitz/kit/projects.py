"""A designer's project folder, read without running any of it."""

import ast
import tomllib
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path

from kibitz.engine import InputError
from kibitz.library.games import source_of

INTERPRETED = {"Game", "Schema", "BaseModel", "Presenter", "Commands", "Printer", "Encoding"}
"""A module that extends one of these is not compiled, as they need Python's own classes."""


@dataclass(frozen=True)
class Project:
    """The entry points of its games, by id, and the package that holds them."""

    folder: Path
    games: dict[str, str]
    package: Path

    def modules_to_compile(self) -> list[Path]:
        """Its rules and heuristics, from the folder above the package."""
        entries = {point.partition(":")[0] for point in self.games.values()}
        modules = []
        for path in sorted(filter(Path.is_file, self.package.rglob("*.py"))):
            module = path.relative_to(self.package.parent)
            is_entry = ".".join(module.with_suffix("").parts) in entries
            if not (_is_interpreted(path) or is_entry or path.name.startswith(("__", "test_"))):
                modules.append(module)
        if not modules:
            raise InputError(
                "bad_input",
                f"{self.package} has nothing to compile. Put the State in a module of its own, "
                "such as rules.py, apart from the Game, its schemas and its presenter.",
            )
        return modules


def read_project(folder: Path) -> Project:
    """The project whose pyproject.toml is in this folder."""
    path = folder / "pyproject.toml"
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError:
        problem = f"{folder} has no pyproject.toml. Name a folder such as `kibitz new` makes."
        raise InputError("bad_input", problem) from None
    except ValueError as error:
        raise InputError("bad_input", f"{path}: {error}.") from None
    try:
        games = settings["project"]["entry-points"]["kibitz.games"]
        (name,) = {point.partition(":")[0].partition(".")[0] for point in games.values()}
    except (KeyError, TypeError, AttributeError, ValueError):
        problem = (
            f'{path} should name games of one package in [project.entry-points."kibitz.games"].'
        )
        raise InputError("bad_input", problem) from None
    if name == "kibitz":
        raise InputError("bad_input", "Kibitz's own games are compiled when it is installed.")
    for package in (folder / "src" / name, folder / name):
        if name.isidentifier() and (package / "__init__.py").is_file():
            return Project(folder, games, package)
    raise InputError("bad_input", f"{folder} has no package src/{name}, with an __init__.py.")


def installed_project(game_id: str) -> Project:
    """The package that an installed game is in, wherever that is."""
    package, point = source_of(game_id), entry_points(group="kibitz.games")[game_id]
    if package is None:
        raise InputError("bad_input", f"The package of {game_id} cannot be found.")
    return Project(package.parent, {game_id: point.value}, package)


def _is_interpreted(path: Path) -> bool:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise InputError("bad_input", f"{path}:{error.lineno}: {error.msg}.") from None
    if any(isinstance(node, ast.Name) and node.id == "__file__" for node in ast.walk(tree)):
        return True  # it would find the build's copy of a file, and miss an edit
    return any(
        ast.unparse(base).partition("[")[0].rpartition(".")[2] in INTERPRETED
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        for base in node.bases
    )
