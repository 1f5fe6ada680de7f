"""Benchmarks that come in parts, each a module with `measure(run)`."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module

from benchmarks.run import Run


def report_parts(run: Run, parts: Iterable[str]) -> None:
    """Each part has its own table, journals and result file."""
    for name in parts:
        part = import_module(f"benchmarks.{run.name}.{name}")
        own = replace(run, name=f"{run.name}-{name}")
        print(f"\n{name}: {' '.join(part.__doc__.split())}")
        own.report(part.measure(own))
