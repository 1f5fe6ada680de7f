"""Freezes a small app with no extra flags, and runs it as on a stranger's machine. Linux only.

.venv/bin/python -m scripts.freeze [FOLDER]    # a FOLDER is kept, and otherwise nothing is
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.run import ROOT, TEST_MODELS

APP = "frozen_app"


def run(*command: object, cwd: Path = ROOT) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=cwd):
        sys.exit(status)


def freeze_and_try(folder: Path) -> None:
    models, app = folder / "models", folder / "dist" / APP
    run(sys.executable, "-m", "inglenook", "models", "export", models, *TEST_MODELS)
    script = Path(__file__).with_name(f"{APP}.py")
    run(sys.executable, "-m", "PyInstaller", "--log-level", "WARN", script, cwd=folder)
    size = sum(path.lstat().st_size for path in app.rglob("*"))
    print(f"The frozen app takes {size / 1e6:.0f} MB.", flush=True)
    namespaces = ["unshare", "--map-root-user", "--mount", "--net"]
    run(*namespaces, sys.executable, "-m", "scripts.isolated", app / APP, models, folder / "home")


def main(kept: str | None = None) -> None:
    if not shutil.which("unshare"):
        sys.exit("This needs Linux, with `unshare` from util-linux.")
    if kept:
        Path(kept).mkdir(parents=True, exist_ok=True)
        freeze_and_try(Path(kept).resolve())
        return
    with TemporaryDirectory() as folder:
        freeze_and_try(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:2])
