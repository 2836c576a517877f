"""Writing files whole or not at all: each is drafted beside its place, and then takes its name."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from kibitz.engine import InputError

PREFIX = ".kibitz-"


def save_file(path: Path, data: bytes) -> None:
    """Make or replace one file."""
    with replacing(path) as draft:
        draft.write_bytes(data)


def save_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Put these in a folder, which may be new. None takes its place until all are written."""
    with _explained(folder):
        home = Path(os.path.realpath(folder))
        if home.exists():
            _fill(home, files)
            return
        with _with_parents(home), TemporaryDirectory(prefix=PREFIX, dir=home.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            _fill(draft, files)
            draft.rename(home)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty draft to write in, which becomes ``path`` if the block ends well.

    A file that was there keeps its permissions, and a link still points to it. A new one that is
    ``private`` is for its owner alone. A pipe or a device is sent the finished draft.
    """
    with _explained(path), _drafting(path, private) as draft:
        yield draft


def check_writable(path: Path | None) -> None:
    """Refuse now a file that could not be written after a long run."""
    if path is None:
        return
    with _explained(path):
        if path.is_dir() or not path.parent.is_dir():
            raise OSError(errno.ENOENT, "name a file in a folder that exists")
        if not is_stream(path):
            with TemporaryDirectory(prefix=PREFIX, dir=_target(path).parent):
                pass


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "there is no permission to" if isinstance(error, PermissionError) else None
        problem = f"Cannot write {path}: {reason or error.strerror or error}."
        raise InputError("bad_input", problem) from None


@contextmanager
def _drafting(path: Path, private: bool) -> Iterator[Path]:
    target = None if is_stream(path) else _target(path)
    with TemporaryDirectory(prefix=PREFIX, dir=target and target.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(0o600 if private else 0o666)
        yield draft
        if target is None:
            _send(draft, path)
            return
        _flush(draft)
        if target.exists():
            was = target.stat()
            with suppress(PermissionError, AttributeError):  # only root may, and not on Windows
                os.chown(draft, was.st_uid, was.st_gid)
            shutil.copymode(target, draft)
        draft.replace(target)


def _fill(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ExitStack() as drafts:
        for name, data in files:
            drafts.enter_context(_with_parents(folder / name))
            draft = drafts.enter_context(_drafting(folder / name, private=False))
            draft.write_bytes(data)
            _flush(draft)  # a full disk may say so only now


@contextmanager
def _with_parents(path: Path) -> Iterator[None]:
    made = [parent for parent in path.parents if not parent.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        for parent in made:
            with suppress(OSError):
                parent.rmdir()
        raise


def _target(path: Path) -> Path:
    """The file behind any links. A rename would replace even one that is read-only."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError
    return target


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or our own output, which cannot be replaced."""
    if not path.exists() or path.is_dir():
        return False
    return not stat.S_ISREG(path.stat().st_mode) or _own_output(path) is not None


def _own_output(path: Path) -> int | None:
    """1 for ``/dev/stdout``, even when the shell has sent that to a file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _send(draft: Path, path: Path) -> None:
    sys.stdout.flush()
    own = _own_output(path)
    with draft.open("rb") as source, open(own or path, "wb", closefd=not own) as stream:
        shutil.copyfileobj(source, stream)


def _flush(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
