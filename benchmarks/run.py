"""One run of a benchmark: its items saved as they finish, and its report."""

import json
import math
import os
import platform
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table

Item = dict[str, Any]
Rows = Mapping[str, Mapping[str, object]]

_Z = 1.96


@dataclass(frozen=True)
class Share:
    """A percentage with its 95% Wilson interval."""

    percent: float
    low: float
    high: float

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        results = list(outcomes)
        count, share = len(results), sum(results) / len(results)
        centre = share + _Z**2 / (2 * count)
        spread = _Z * math.sqrt(share * (1 - share) / count + (_Z / (2 * count)) ** 2)
        low, high = (abs(centre + side * spread) / (1 + _Z**2 / count) for side in (-1, 1))
        return cls(*(round(100 * each, 1) for each in (share, low, high)))

    def __str__(self) -> str:
        return f"{self.percent:.1f} ({self.low:.0f}–{self.high:.0f})"


@dataclass(frozen=True)
class Run:
    name: str
    data: Path
    out: Path
    quick: bool
    resume: bool

    def each(self, part: str, items: Sequence[Item], work: Callable[[Item], Item]) -> list[Item]:
        """The result of `work` on each item, in order."""
        self.out.mkdir(parents=True, exist_ok=True)
        journal = self.out / f"{self.name}-{part.replace(' ', '-')}.jsonl"
        kept = journal.read_text(encoding="utf-8") if self.resume and journal.exists() else ""
        kept = kept[: kept.rfind("\n") + 1]  # a kill may have cut the last line
        done = {row["id"]: row for row in map(json.loads, kept.splitlines())}
        with journal.open("w", encoding="utf-8", buffering=1) as file:
            file.write(kept)
            waiting = [item for item in items if item["id"] not in done]
            for item in track(waiting, part, console=Console(stderr=True), transient=True):
                done[item["id"]] = {"id": item["id"], **work(item)}
                file.write(json.dumps(done[item["id"]]) + "\n")
        return [done[item["id"]] for item in items]

    def report(self, rows: Rows, **more: object) -> None:
        """`more` are further keys of the result file."""
        print_table(rows)
        report = {"benchmark": self.name, "quick": self.quick, **_machine(), "results": rows}
        path = self.out / f"{self.name}.json"
        path.write_text(json.dumps(report | more, indent=2, default=vars), encoding="utf-8")
        print(f"Shares are percentages with 95% intervals. Saved to {path}.")


def print_table(rows: Rows) -> None:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    table = Table("", *columns, box=None)
    for name, row in rows.items():
        table.add_row(name, *(str(row.get(column, "")) for column in columns))
    Console(width=200, markup=False, highlight=False).print(table)


def _machine() -> Item:
    packages = ("inglenook", "onnxruntime", "llama-cpp-python")
    return {
        "hardware": {"platform": platform.platform(), "cores": os.cpu_count()},
        "versions": {"python": platform.python_version(), **{p: version(p) for p in packages}},
    }
