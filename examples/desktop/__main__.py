"""Starts the app: `python -m examples.desktop [--store FOLDER]`."""

import argparse
import os
import signal
import sys
from pathlib import Path

from inglenook import InglenookError, Models, default_store

try:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    sys.exit(
        f"Qt cannot be loaded: {error}\n"
        'Run `pip install ".[example]"`. On Linux it also needs the libraries in docs/desktop.md.'
    )

from .store import Store
from .ui.theme import prepare_application
from .window import Window


def main() -> None:
    parser = argparse.ArgumentParser("desktop", description="A chat app with a private memory.")
    parser.add_argument("--store", type=Path, metavar="FOLDER", help="the store to open or create")
    path = parser.parse_args().store or os.environ.get("INGLENOOK_STORE") or default_store()
    try:
        store = Store(Path(path).expanduser().absolute(), Models())
    except InglenookError as error:
        sys.exit(str(error))

    application = QApplication(sys.argv[:1])
    prepare_application()
    window = Window(store)
    window.show()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit())
    pulse = QTimer(interval=200)  # Python notices a signal only while Python code runs
    pulse.timeout.connect(lambda: None)
    pulse.start()

    application.exec()
    window.finish()


if __name__ == "__main__":
    main()
