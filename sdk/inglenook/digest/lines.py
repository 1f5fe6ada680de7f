"""A line of a summary, and the record that holds a summary's lines."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from inglenook.records import Record, said_last
from inglenook.vault import Vault

Act = Literal["opened", "limited", "decided", "stated", "asked"]

# Chat templates spell their tokens <|so|>, <so> or [SO]. "< 5 km" and "<$20" are none.
_OPENS_A_TAG = re.compile(r"<(?![\s\d$£€=])")
_NO_BRACKETS = str.maketrans("[]", "()")
_JOINERS = "\u200c\u200d"  # Persian and emoji need them
_MOST_EDITED_LINES = 200


@dataclass(frozen=True, slots=True)
class Line:
    """`records` are the ids of all that it stands for. Only a conversation's lines have `act`."""

    text: str
    records: tuple[str, ...]
    act: Act | None = None


def one_line(text: str) -> str:
    """The same words, unable to start a line of a prompt or to spell a control token."""
    visible = "".join(
        each
        for each in " ".join(text.split())
        if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf")
    )
    return re.sub("#{2,}", "#", _OPENS_A_TAG.sub("‹", visible)).translate(_NO_BRACKETS)


def listing(heading: str, lines: Sequence[Line]) -> str:
    return "\n- ".join([f"{heading}:", *(line.text for line in lines)])


def as_summary(
    heading: str, lines: Sequence[Line], sources: Sequence[Record], **about: str
) -> Record:
    """It lapses with the first of its sources. `about` is its `topic` or its `conversation`."""
    conversation = about.pop("conversation", None)
    rows = [{name: value for name, value in asdict(line).items() if value} for line in lines]
    metadata: dict[str, Any] = {**about, "title": heading, "lines": rows, "stamp": _stamp(sources)}
    return Record(
        text=listing(heading, lines),
        kind="summary",
        origin="derived",
        at=max(map(said_last, sources)),
        expires=min((each.expires for each in sources if each.expires), default=None),
        sources=tuple(sorted(each.id for each in sources)),
        conversation=conversation,
        sensitive=tuple(sorted({topic for each in sources for topic in each.sensitive})),
        metadata=json.loads(json.dumps(metadata)),  # as it will be read back
    )


def lines_in(summary: Record) -> list[Line]:
    """Nobody can say which sources an edited line stands for, so each stands for all."""
    if summary.origin == "derived":
        rows = summary.metadata["lines"]
        return [Line(row["text"], tuple(row["records"]), row.get("act")) for row in rows]
    written = summary.text.removeprefix(f"{summary.metadata['title']}:").splitlines()
    texts = (one_line(each).removeprefix("- ") for each in written[:_MOST_EDITED_LINES])
    return [Line(text, summary.sources) for text in texts if text]


def is_edited_and_sound(vault: Vault, summary: Record | None) -> bool:
    """Whether the user has reworded it, and all that it was made from is as it was."""
    if summary is None or summary.origin != "edited":
        return False
    return bool(summary.metadata["stamp"] == _stamp(vault.records.with_ids(summary.sources)))


def _stamp(sources: Sequence[Record]) -> str:
    """Differs once any of them has been reworded, retired, hidden, disputed or erased."""
    states = sorted((e.id, e.text, e.status, e.private, sorted(e.conflicts)) for e in sources)
    return hashlib.sha256(json.dumps(states).encode()).hexdigest()[:32]
