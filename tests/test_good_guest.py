"""Inside another program, the library prints nothing, and leaves no port, child or thread."""

import json
import re
import subprocess

import pytest

from benchmarks.server import CapturingServer
from tests.support import output_of, program, python

RUN = """
import asyncio, json, os, threading, time
from pathlib import Path
folder, remote = Path(sys.argv[1]), Remote(sys.argv[2], model="any")

def use(name):
    with Memory.create(folder / name, passphrase="plum tree", models=MODELS) as memory:
        memory.learn_in_background()
        memory.observe([{"role": "user", "content": "I hate rain. My sister is Ines."}])
        memory.search("weather", rerank=True)
        Assistant(memory, max_tokens=2).ask("Any ideas?")
        memory.lock()
        memory.unlock(passphrase="plum tree")
        memory.learn_in_background().wait()
        asyncio.run(AsyncAssistant(AsyncMemory(memory), remote).ask("What shall Ines cook?"))
        memory.backup(folder / f"{name}.backup", key=KEY)
        memory.forget(about="Ines")
    python = threading.active_count()
    time.sleep(1)  # a joined thread, and the helpers that it had, take a moment to leave the system
    return {"python": python, "all": len(os.listdir("/proc/self/task"))}

MODELS.load()
(folder / "threads.json").write_text(json.dumps([use(name) for name in "abc"]))
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    calls = "trace=execve,execveat,fork,vfork,clone,clone3,bind,listen,connect"
    tracer = [program("strace"), "-f", "--seccomp-bpf", "-e", calls, "-o", folder / "log"]
    with CapturingServer(lambda request: "Soup.") as server:
        process = python(RUN, folder, server.url, before=tracer, stderr=subprocess.STDOUT)
        printed = output_of(process)
    return printed, (folder / "log").read_text(), json.loads((folder / "threads.json").read_text())


def calls_of(pattern, log):
    return re.findall(rf"(?m)^\d+ +(?:{pattern})\(.*", log)


def test_it_prints_nothing(run):
    assert run[0] == ""


def test_it_connects_but_never_listens(run):
    assert calls_of("connect", run[1])
    assert calls_of("bind|listen", run[1]) == []


def test_it_starts_threads_but_no_process(run):
    started = calls_of("v?fork|clone3?", run[1])
    assert started
    assert [each for each in started if "CLONE_THREAD" not in each] == []
    assert len(calls_of("execve(?:at)?", run[1])) == 1  # the interpreter itself


def test_closing_leaves_no_python_thread_and_native_pools_do_not_grow(run):
    assert [each["python"] for each in run[2]] == [1, 1, 1]
    # OpenMP resizes its pool as it likes, whereas a leak would add threads with every use.
    first, second, third = (each["all"] for each in run[2])
    assert not first < second < third
