"""Timing calls, and summing their times up."""

import statistics
import time
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.estimates import Estimate
from benchmarks.run import Item


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - began)


def spread(times: Sequence[float]) -> Item:
    return {
        "n": len(times),
        "median ms": Estimate.of(statistics.median, times),
        "p95 ms": Estimate.of(lambda each: float(np.percentile(each, 95)), times),
    }


def ratio(slower: Sequence[float], faster: Sequence[float]) -> Estimate | None:
    """Of the medians."""
    return Estimate.of(lambda a, b: statistics.median(a) / statistics.median(b), slower, faster)
