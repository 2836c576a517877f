import pytest

from support.server import site


@pytest.fixture(scope="package")
def client(tmp_path_factory):
    """One site for all of these tests."""
    with site(tmp_path_factory.mktemp("site") / "kibitz.db") as client:
        yield client
