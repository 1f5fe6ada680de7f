"""Runs a frozen app inside the mount and network namespaces that `freeze.py` makes.

The app and its models are read-only, the home is empty, the Python environment is hidden, and
the only server in reach is a stand-in on the namespace's own loopback.
"""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import sysconfig
from pathlib import Path

import inglenook
from benchmarks.server import CapturingServer

DRAFT = {
    "options": [
        {"text": "Grill a ribeye steak.", "suits": "meat lovers", "not_for": "vegetarians"},
        {"text": "Make a lentil salad.", "suits": "vegans", "not_for": "wanting something hot"},
    ]
}
_SET_FLAGS, _UP = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP


def mount(*arguments: object) -> None:
    subprocess.run(["mount", *map(str, arguments)], check=True)


def make_read_only(folder: Path) -> None:
    """By a mount, since root ignores permissions."""
    mount("--bind", folder, folder)
    mount("-o", "remount,bind,ro", folder)
    if not os.statvfs(folder).f_flag & os.ST_RDONLY:
        sys.exit(f"{folder} is still writable.")


def start_loopback() -> None:
    with socket.socket() as control:
        fcntl.ioctl(control, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def main(app: Path, models: Path, home: Path) -> None:
    if len(Path("/proc/net/route").read_text().splitlines()) > 1:
        sys.exit("There is a network here. Run `python -m scripts.freeze` instead.")
    start_loopback()
    make_read_only(models)
    make_read_only(app.parent)
    home.mkdir()
    with CapturingServer(lambda request: json.dumps(DRAFT)) as server:
        for source in (sysconfig.get_path("purelib"), Path(inglenook.__file__).parent):
            mount("-t", "tmpfs", "-o", "ro", "hidden", source)
        environment = {"HOME": str(home), "TMPDIR": str(home)}
        if status := subprocess.call([app, models, server.url], cwd=home, env=environment):
            sys.exit(status)
    files = [path for path in home.rglob("*") if path.is_file()]
    if strays := [str(path) for path in files if path.parent.name != "me.nook"]:
        sys.exit(f"The app wrote outside its store: {', '.join(strays)}")
    print("The frozen app works, and wrote nothing but its store.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
