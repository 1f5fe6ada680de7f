"""What `learn` gets right, and how fast, in parts."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module

from benchmarks.run import Run

PARTS = (
    "cases",
    "explicit",
    "implicit",
    "retrieval",
    "personas",
    "maple",
    "summaries",
    "speed",
    "contention",
)
ON_REQUEST = ("failures",)


def report(run: Run, parts: Iterable[str]) -> None:
    """Each part has its own table, journals and result file."""
    for name in parts:
        part, own = import_module(f"{__name__}.{name}"), replace(run, name=f"{run.name}-{name}")
        print(f"\n{name}: {' '.join(part.__doc__.split())}")
        own.report(part.measure(own))
