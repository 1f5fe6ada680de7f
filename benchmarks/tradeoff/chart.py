"""The chart: utility against leakage, with a panel for the recordings and one for a live server."""

from collections.abc import Sequence
from itertools import groupby, product
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from benchmarks.run import Item

_INK, _MUTED, _GRID = "#22252a", "#6a707a", "#ebedf0"
# Okabe and Ito's colours, which the colour-blind can tell apart. The baselines are squares.
_STYLES = {
    "plain": ("#7d838c", "s"),
    "local": ("#009e73", "o"),
    "blind": ("#0072b2", "o"),
    "cover": ("#2f9bd6", "o"),
    "anonymized": ("#d18f00", "o"),
    "steer": ("#b85c93", "o"),
    "leaky": ("#d55e00", "s"),
}
_NAMES = {"plain": "plain draft", "leaky": "whole profile"}
_THEME = {
    "font.size": 10.5,
    "text.color": _INK,
    "axes.edgecolor": _GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.labelcolor": _INK,
    "xtick.color": _MUTED,
    "ytick.color": _MUTED,
}
_LEAKAGE = "Leakage: sender picked out of five from one request,\nin points above the bare question"
_UTILITY = "Utility: the first recommendation fits (%)"
_KEY = (
    "Up and to the left is better. Bars are 95% intervals. Squares are baselines without the SDK."
)
_MARKER_PIXELS = 12


def draw(points: Sequence[Item], live: Item | None, path: Path) -> None:
    panels = {name: list(own) for name, own in groupby(points, key=lambda each: each["panel"])}
    with rc_context(_THEME):
        figure = Figure(figsize=(1.4 + 5.8 * len(panels), 5.8), dpi=150, layout="constrained")
        [grid] = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)
        for axes, (name, own) in zip(grid, panels.items(), strict=True):
            _frame(axes, *_titles(name, own[0]["n"], live))
            _plot(axes, own)
        widest = max(each["leakage_interval"][1] for each in points)
        grid[0].set(xlim=(-5, max(widest, 60) + 8), ylabel=_UTILITY)
        figure.get_layout_engine().set(w_pad=0.15, h_pad=0.1)
        figure.supxlabel(_KEY, fontsize=9, color=_MUTED)
        figure.draw_without_rendering()  # names are placed by their size on the page
        for axes, own in zip(grid, panels.values(), strict=True):
            _name(axes, own)
        figure.savefig(path, metadata={"Software": None})


def _titles(panel: str, count: int, live: Item | None) -> tuple[str, str]:
    if panel == "recorded":
        return "A large model, recorded", f"{count} questions, model-labelled"
    judge = live["judge"]
    scored = f"judged by {judge['model']}, {judge['agreement'].percent:.0f}% agreement"
    scored = "model-labelled" if live["utility_from"] == "labels" else scored
    return f"{live['model']}, live", f"{count} questions, {scored}"


def _frame(axes: Axes, title: str, subtitle: str) -> None:
    axes.set_title(title, loc="left", fontweight="bold", pad=22, parse_math=False)
    axes.text(0, 1.02, subtitle, transform=axes.transAxes, color=_MUTED, parse_math=False)
    axes.set(ylim=(-3, 106), xlabel=_LEAKAGE, axisbelow=True)
    axes.tick_params(length=0)
    axes.grid(color=_GRID)


def _plot(axes: Axes, points: Sequence[Item]) -> None:
    covered: set[tuple[float, float]] = set()
    for mode, group in groupby(points, key=lambda each: each["mode"]):
        own, (colour, marker) = list(group), _STYLES[mode]
        for each in own:
            bar = {"color": colour, "alpha": 0.3, "linewidth": 1.3}
            axes.hlines(each["utility"], *each["leakage_interval"], **bar)
            axes.vlines(each["leakage"], *each["utility_interval"], **bar)
        xs, ys = zip(*map(_place, own), strict=True)
        # Over another mode's point it is smaller, so that both show.
        areas = [20 if _place(each) in covered else 90 for each in own]
        axes.plot(xs, ys, color=colour)
        axes.scatter(xs, ys, areas, colour, marker=marker, edgecolors="white", zorder=3)
        covered.update(map(_place, own))


def _name(axes: Axes, points: Sequence[Item]) -> None:
    """Each name takes the nearest free spot. Points of one mode that coincide share a name."""
    centres = (axes.transData.transform(_place(each)) for each in points)
    taken = [Bbox([centre, centre]).padded(_MARKER_PIXELS) for centre in centres]
    spots: dict[tuple[str, tuple[float, float]], list[Item]] = {}
    for each in points:
        spots.setdefault((each["mode"], _place(each)), []).append(each)
    for (mode, place), own in spots.items():
        style = {"color": _STYLES[mode][0], "fontweight": "bold", "fontsize": 10, "va": "center"}
        label = axes.annotate(_text(own), place, (0, 0), textcoords="offset points", **style)
        label.set_bbox({"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1})
        label.set_in_layout(False)
        for rise, side in product((10, -11, 22, -23, 34, -35, 46, -47), (1, -1)):
            label.set(position=(7 * side, rise), ha="left" if side > 0 else "right")
            box = label.get_window_extent()
            if all(axes.bbox.contains(*at) for at in box.corners()) and not box.count_overlaps(
                taken
            ):
                break
        taken.append(box.padded(2))


def _text(points: Sequence[Item]) -> str:
    name = _NAMES.get(points[0]["mode"], points[0]["mode"])
    for key, symbol in (("k", "k"), ("tau", "τ")):
        if points[0][key] is not None:
            return f"{name} {symbol}={', '.join(str(each[key]) for each in points)}"
    return name


def _place(point: Item) -> tuple[float, float]:
    return point["leakage"], point["utility"]
