import pytest

from tests.vault.conftest import quick_memory  # noqa: F401 - a fixture


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "papers").mkdir()
    return path
