"""A screen to draw on, and whether Qt can. Nothing here imports Qt."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support import program

_TRY_QT = "from PySide6.QtWidgets import QApplication; QApplication([])"


def unavailable(reason):
    (pytest.fail if os.environ.get("INGLENOOK_TEST_ALL") else pytest.skip)(reason)


@contextmanager
def screen():
    """Yields the variables that lead to one: this machine's own, or else a new Xvfb."""
    if sys.platform != "linux":
        yield {}
    elif os.environ.get("DISPLAY"):
        yield {"QT_QPA_PLATFORM": "xcb"}
    else:
        command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        command += ["-screen", "0", "1400x900x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
            try:
                number = xvfb.stdout.readline().decode().strip()
                assert number, "Xvfb did not start"
                yield {
                    "QT_QPA_PLATFORM": "xcb",
                    "DISPLAY": f":{number}",
                    "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or Qt would start a bus
                }
            finally:
                xvfb.terminate()


def require_a_window():
    """Tried in another process, because Qt aborts when its platform plugin lacks a library."""
    tried = subprocess.run([sys.executable, "-c", _TRY_QT], capture_output=True, text=True)
    if tried.returncode:
        unavailable(f"Qt cannot open a window: {tried.stderr.strip()[:300]}")
