"""Long columns of numbers. As one `group_concat` they are read far faster than row by row."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.intp]


def numbers(concatenated: str | None) -> Numbers:
    return np.fromstring(concatenated, np.intp, sep=",") if concatenated else np.empty(0, np.intp)
