"""How much RAM this process holds."""

import re
import sys
from pathlib import Path

_STATUS = Path("/proc/self/status")


def peak_megabytes() -> int:
    if (own := _linux_says("VmHWM")) is not None:  # there `getrusage` counts the parent's peak too
        return own
    import resource  # Windows lacks it, and the other benchmarks still run there

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6


def megabytes_now() -> int | None:
    """None except on Linux."""
    return _linux_says("VmRSS")


def _linux_says(field: str) -> int | None:
    found = _STATUS.exists() and re.search(rf"{field}:\s*(\d+)", _STATUS.read_text("utf-8"))
    return int(found[1]) * 1024 // 10**6 if found else None
