"""The public catalogue: families of eight statements, cut into fixed groups."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

GROUP_SIZES = (2, 4, 8)

_FILE = Path(__file__).parent / "catalogue.toml"


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    asked: str
    statements: tuple[str, ...]


@cache
def families() -> tuple[Family, ...]:
    tables = tomllib.loads(_FILE.read_text(encoding="utf-8"))
    return tuple(
        Family(name, t["asked"], tuple(map((t.get("likes") or t["avoids"]).format, t["things"])))
        for name, t in tables.items()
    )
