"""What ./run and run.cmd do: install what the command needs, and start it, compiled if it can."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from environments import HOME, ROOT, SETTINGS, InstallFailed, environment, install, interrupted

from kibitz.builds import IN_USE, Build, may_compile

SITE = ("print", "tune")
EXTRAS = {"serve": SITE, "discord": ("discord", *SITE), "print": ("print",), "tune": ("tune",)}
"""By the command."""
NICENESS = 19
INTERRUPTED = 130


def extras_for(words: list[str]) -> list[str]:
    """Those that this command line may use."""
    extras = list(EXTRAS.get(words[0], ()))
    if any(word.partition("=")[0] == "--cluster" for word in words):
        extras.append("cluster")
    if any(word.rpartition("--db=")[2].startswith(("postgres:", "postgresql")) for word in words):
        extras.append("postgres")
    return extras


def set_up(words: list[str]) -> Path:
    """The environment's Python. An extra that cannot be had is named, and blocks nothing else."""
    python = environment("run")
    install(python, "kibitz", "Installing Kibitz's libraries...", "pip", "--editable", ROOT)
    for extra in dict.fromkeys([*interrupted(python), *extras_for(words)]):
        wanted = SETTINGS["project"]["optional-dependencies"].get(extra, [])
        try:
            install(python, extra, f'Installing the extra "{extra}"...', *wanted)
        except InstallFailed as failure:
            say(f'{failure}\nKibitz goes on without the extra "{extra}".')
    return python


def compiled(python: Path) -> Path | None:
    """The build of the source as it is now. If there is none, one is begun, for a later start."""
    if not may_compile():
        return None
    build = Build(HOME / "builds", [ROOT / "src" / "kibitz"])
    if build.is_ready():
        build.folder.touch()
        return build.folder
    if build.has_failed():
        say(f"Kibitz could not be compiled, so its bots are slower. {build.failure} says why.")
    elif build.start(python, NICENESS):
        say(
            "Compiling in the background, for a few minutes. "
            "Kibitz works meanwhile, and its bots are faster from the next start after that."
        )
    return None


def say(news: str) -> None:
    """Standard output belongs to the command."""
    print(news, file=sys.stderr, flush=True)


def main(words: list[str]) -> None:
    """Become ``kibitz WORDS``."""
    python = set_up(words)
    os.environ[IN_USE] = str(compiled(python) or "")
    command = [str(python), "-P", "-m", "kibitz", *words]
    if os.name == "posix":
        os.execv(python, command)  # noqa: S606
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, and Ctrl-C reaches both
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or ["serve"])
    except InstallFailed as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        say("Stopped. The next start goes on from here.")
        sys.exit(INTERRUPTED)
