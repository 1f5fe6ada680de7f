import io
import sys

import pytest

from inglenook.cli import main
from tests.support import SMALL_MODEL


@pytest.fixture
def run(store, monkeypatch, capsys):
    monkeypatch.setenv("INGLENOOK_STORE", str(store))
    monkeypatch.setenv("INGLENOOK_PASSPHRASE", "plum tree")
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)
    monkeypatch.setenv("COLUMNS", "240")

    def run(*arguments, typed="", status=0):
        monkeypatch.setattr(sys, "argv", ["inglenook", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as exited:
            main()
        printed = capsys.readouterr()
        assert exited.value.code == status, printed.err
        return printed

    return run
