"""Sets up a checkout and runs the app, the demo or the tests. It needs Python and a C++ compiler.

python scripts/run.py desktop [--store FOLDER]
python scripts/run.py demo [QUESTION] [--remote URL --model NAME]
python scripts/run.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_MODELS = ["e5-small", "reranker", "names", "smollm2-135m"]


def python(*arguments: str) -> None:
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit(status)


def install(requirement: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + requirement.encode())
    done = ENVIRONMENT / f"installed-{wanted.hexdigest()[:12]}"
    if done.exists():
        return
    print("Installing. The first time, llama.cpp takes several minutes to compile.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    python("-m", "pip", "install", "--quiet", "--editable", requirement)
    done.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - nothing else has checked yet
        sys.exit("Inglenook needs Python 3.11 or newer.")
    task, *arguments = sys.argv[1:] or [""]
    if task == "demo":
        install(".")
        python("-m", "inglenook", "models", "pull")
        python("-m", "inglenook", "demo", *arguments)
    elif task == "desktop":
        install(".[example]")
        python("-m", "examples.desktop", *arguments)  # it fetches the models itself
    elif task == "test":
        install(".[dev]")
        python("-m", "inglenook", "models", "pull", *TEST_MODELS)
        python("-m", "pytest", *arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
