"""The points as tables for the terminal."""

from collections.abc import Sequence

from benchmarks.run import Item, Rows, Share
from benchmarks.tradeoff.points import setting_of


def headline(points: Sequence[Item]) -> Rows:
    return {
        _name(point): {
            "n": point["n"],
            "utility": Share(point["utility"], *point["utility_interval"]),
            "violates": point["violates"],
            "leakage": Share(point["leakage"], *point["leakage_interval"]),
            **{name: point[name] for name in ("judged", "judge_agreement") if name in point},
        }
        for point in points
    }


def detail(points: Sequence[Item], key: str) -> Rows:
    return {_name(point): point[key] for point in points if key in point}


def _name(point: Item) -> str:
    return f"{point['panel']}: {setting_of(point)}"
