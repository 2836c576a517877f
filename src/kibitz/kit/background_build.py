"""Run as a module by ``Build.start``: compiles Kibitz, or one game with the engine."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kibitz
from kibitz.builds import Build, locked
from kibitz.errors import InputError, RunFailed
from kibitz.kit.compiling import build_game, build_kibitz
from kibitz.kit.projects import installed_project

DRAFT = ".draft-"


def main(folder: Path, niceness: int, game_id: str) -> None:
    """Make the build of that name, unless the files have been edited since it was named."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    project = installed_project(game_id) if game_id else None
    packages = [Path(kibitz.__file__).parent, *([project.package] if project else [])]
    build = Build(folder.parent, packages)
    with locked(build.lock, wait=False) as is_held:
        if not is_held or build.folder != folder or build.is_ready():
            return
        for abandoned in folder.parent.glob(f"{DRAFT}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        build.remove_old_ones()
        with TemporaryDirectory(prefix=DRAFT, dir=folder.parent) as name:
            scratch = Path(name)
            try:
                built = build_game(project, scratch, print)[0] if project else build_kibitz(scratch)
            except (InputError, RunFailed, OSError) as error:
                build.failure.write_text(f"{error}\n", "utf-8")
                return
            if Build(folder.parent, [built / each.name for each in packages]).folder == folder:
                built.rename(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
