import shutil

import pytest

from tests.changes.harbour import write_harbour
from tests.support import build_kit


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-build")
    build_kit(write_harbour(folder / "harbour"), folder / "old")
    return folder / "old"


@pytest.fixture
def kit(tmp_path):
    return write_harbour(tmp_path / "harbour")


@pytest.fixture
def old(first_build, tmp_path):
    """The output folder of `kit` as it first was."""
    return shutil.copytree(first_build, tmp_path / "old")
