"""The weights behind topics and query expansion. training/recall fits them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from inglenook.recall.vectors import Vector

WEIGHTS = Path(__file__).with_name("fitted.npz")

Side = Literal["question", "statement"]


class Fitted(NamedTuple):
    """The matrices apply to an e5 vector less `centre`, so an app's own embedder has none."""

    stem_rows: Mapping[str, int]
    stem_topics: Vector
    centre: Vector
    vector_topics: Vector
    expansion: Vector


@cache
def load_fitted(side: Side) -> Fitted:
    with np.load(WEIGHTS) as file:
        stems = file["stems"].tobytes().decode().split()
        arrays = [file[f"{side}_{name}"].astype(np.float32) for name in Fitted._fields[1:]]
    return Fitted({stem: row for row, stem in enumerate(stems)}, *arrays)
