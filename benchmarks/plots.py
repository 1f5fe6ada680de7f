"""Small charts beside a benchmark's JSON. They need the extra [bench]."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks.estimates import Estimate
from benchmarks.run import Run

_COLOURS = ("#b4532a", "#3d6a8a", "#6b7f4a", "#8a8178")


def plot_lines(
    run: Run, lines: Mapping[str, Mapping[int, Sequence[float]]], across: str, upward: str
) -> None:
    """The median of each sample, shaded up to its p95, on logarithmic axes."""
    if not _can_plot():
        return
    with _chart(run) as axes:
        for (name, samples), colour in zip(lines.items(), _COLOURS, strict=False):
            median, p95 = ([np.percentile(it, q) for it in samples.values()] for q in (50, 95))
            axes.plot(list(samples), median, "o-", color=colour, label=name)
            axes.fill_between(list(samples), median, p95, color=colour, alpha=0.15, linewidth=0)
        axes.set(xscale="log", yscale="log", xlabel=across, ylabel=upward)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.0f}")


def plot_bars(run: Run, bars: Mapping[str, Mapping[str, Estimate]], upward: str) -> None:
    """Each series has a bar, with its interval, in each group."""
    if not _can_plot():
        return
    width = 0.8 / len(bars)
    with _chart(run) as axes:
        for number, ((name, groups), colour) in enumerate(
            zip(bars.items(), _COLOURS, strict=False)
        ):
            value, low, high = np.array([(it.value, it.low, it.high) for it in groups.values()]).T
            places = np.arange(len(groups)) + (number - (len(bars) - 1) / 2) * width
            axes.bar(
                places, value, width, yerr=(value - low, high - value), color=colour, label=name
            )
            axes.set_xticks(range(len(groups)), list(groups))
        axes.set(ylabel=upward, ylim=(0, 100))


def _can_plot() -> bool:
    if not (is_installed := find_spec("matplotlib") is not None):
        print("There is no chart, since matplotlib is not installed. It is in [bench].")
    return is_installed


@contextmanager
def _chart(run: Run) -> Iterator[Any]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    figure.legend(loc="outside upper center", ncols=len(_COLOURS), frameon=False)
    figure.savefig(run.out / f"{run.name}.png", dpi=150)
