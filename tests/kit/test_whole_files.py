"""A file is replaced whole, or not at all."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

ON_A_FULL_DISK = """
import resource, signal, sys
from kibitz.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
main()
"""


def kibitz(folder, *words, full=False, **more):
    start = ["-B", "-c", ON_A_FULL_DISK] if full else ["-m", "kibitz"]
    more = more or {"capture_output": True}
    return subprocess.run([sys.executable, *start, *words], cwd=folder, **more)


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "words",
    [
        "print connect_four -o earlier.zip",
        "pack export tactics earlier.zip --force",
        "pack export tactics earlier --force",
        "pack export tactics new/pack",
        "new climbers",
    ],
)
def test_a_failed_write_leaves_things_as_they_were(tmp_path, words):
    (tmp_path / "earlier").mkdir()
    for name in ("earlier.zip", "earlier/courses.csv", "earlier/pieces.csv"):
        (tmp_path / name).write_text("hours of work")
    before = everything_in(tmp_path)
    done = kibitz(tmp_path, *words.split(), full=True)
    assert (done.returncode, b"File too large" in done.stderr) == (2, True), done.stderr
    assert everything_in(tmp_path) == before


def test_a_link_and_permissions_are_kept_and_a_new_file_has_the_usual_ones(tmp_path):
    from kibitz.library.saving import save_files

    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    (tmp_path / "usual").touch()
    save_files(tmp_path, [("link", b"new"), ("fresh", b"")])
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640
    assert (tmp_path / "fresh").stat().st_mode == (tmp_path / "usual").stat().st_mode


@pytest.mark.skipif(os.name == "nt", reason="It has no /dev/stdout.")
def test_the_standard_output_is_written_to_and_not_replaced(tmp_path):
    words = ["print", "connect_four", "-o", "/dev/stdout"]
    with (tmp_path / "log").open("ab") as log:
        log.write(b"Before. ")
        log.flush()
        assert kibitz(tmp_path, *words, stdout=log).returncode == 0
    written = (tmp_path / "log").read_bytes()
    assert written.startswith(b"Before. %PDF")
    assert written.endswith(b"%%EOF\n")


def test_a_failed_install_leaves_the_earlier_build(tmp_path):
    from kibitz.kit.compiling import HOME, _install, _restored_on_failure

    (tmp_path / HOME).mkdir()
    (tmp_path / HOME / "pyvenv.cfg").write_text("the earlier build")
    before = everything_in(tmp_path)
    with pytest.raises(FileNotFoundError), _restored_on_failure(tmp_path / HOME):
        _install(tmp_path / "no such build", tmp_path / HOME)
    assert everything_in(tmp_path) == before
