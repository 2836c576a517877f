"""Compiles the engine, the bots and the rules together, if there is a C compiler."""

import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("src/kibitz")


def extensions() -> list[Any]:
    """Nothing for an editable install, where stale extensions would shadow edited sources."""
    if os.environ.get("KIBITZ_COMPILE") == "0" or "bdist_wheel" not in sys.argv:
        return []
    from mypyc.build import mypycify

    wanted = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["kibitz"]["compile"]
    modules = sorted(
        str(path)
        for pattern in wanted["include"]
        for path in SOURCE.glob(pattern)
        if not any(path.match(other) for other in wanted["exclude"])
    )
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    level = os.environ.get("KIBITZ_OPTIMISE", "3")
    found = mypycify([*flags, *modules], group_name="kibitz", opt_level=level, debug_level="0")
    if os.name == "posix":
        for extension in found:
            # Fused multiply-add rounds unlike the interpreter, so bots would play differently.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
            if sys.platform == "linux":  # each call into libpython saves a jump
                extension.extra_compile_args.append("-fno-plt")
    return found


class BuildAllOrNothing(build_ext):
    """The extensions only work together, so if one fails, ship none."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            self.warn(f"Kibitz will run interpreted, and slower, as it cannot be compiled: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
