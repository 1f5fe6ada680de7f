"""Lessons on the commonest dietary limits, made by combining a model-written table of foods."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from training.examples import Judged, Lesson

PANTRY = Path(__file__).parent / "data" / "pantry.toml"

_PLANTS_ONLY = 0.25
_NO_BEARING = 0.3


def pantry_lessons(count: int, unrelated: Sequence[str]) -> Iterator[Lesson]:
    """`unrelated` are statements that have nothing to do with food."""
    pantry = tomllib.loads(PANTRY.read_text(encoding="utf-8"))
    foods = {
        food.strip(): set(holds.split())
        for holds, listed in pantry["foods"].items()
        for food in listed.split(",")
    }
    dishes = [_dish(foods) for _ in range(count)]
    judged: list[list[Judged]] = [[] for _ in dishes]
    contents = [set().union(*(foods[food] for food in dish)) for dish in dishes]
    for avoided, wordings in pantry["limits"].items():
        for number, label in _balanced(contents, set(avoided.split())):
            judged[number].append((random.choice(wordings), label))
    for dish, statements in zip(dishes, judged, strict=True):
        if not statements or random.random() < _NO_BEARING:
            statements.append((random.choice(unrelated), "neutral"))
        yield random.choice(pantry["sentences"]).format(_together(dish)), statements


def _dish(foods: dict[str, set[str]]) -> list[str]:
    """Each ingredient leads equally often, however few foods hold it."""
    plants = [food for food, holds in foods.items() if holds <= {"carbs", "gluten"}]
    ingredient = random.choice(sorted({each.rstrip("?") for each in set().union(*foods.values())}))
    holding = [food for food, holds in foods.items() if ingredient in holds]
    lead = random.choice(plants if random.random() < _PLANTS_ONLY else holding)
    dish = [lead, *random.sample(plants, random.choice((0, 0, 1, 2)))]
    return random.sample(dish, len(dish))


def _balanced(contents: Sequence[set[str]], avoided: set[str]) -> Iterator[tuple[int, str]]:
    """As many dishes that keep a limit as break it, or the critic learns that all is well."""
    doubtful = avoided | {f"{each}?" for each in avoided}
    breaking = [number for number, holds in enumerate(contents) if holds & avoided]
    keeping = [number for number, holds in enumerate(contents) if not holds & doubtful]
    size = min(len(breaking), len(keeping))
    for numbers, label in ((breaking, "violates"), (keeping, "fits")):
        yield from ((number, label) for number in random.sample(numbers, size))


def _together(dish: list[str]) -> str:
    *first, last = dish
    return f"{', '.join(first)} {random.choice(('and', 'with', 'or'))} {last}" if first else last
