"""A large model's replies, each kept under the question and what was disclosed with it."""

import hashlib
import json
from dataclasses import asdict, dataclass

from benchmarks.datasets import read_lines
from benchmarks.run import Item
from benchmarks.tradeoff.modes import Messages
from benchmarks.tradeoff.people import DATA
from inglenook.tailor.drafts.reader import options_in

RECORDINGS = DATA / "recordings.jsonl"


@dataclass(frozen=True)
class Gist:
    """What a reply depends on. The instruction's wording and the order of a list are left out."""

    question: str
    disclosed: tuple[str, ...]
    wants_options: bool

    @classmethod
    def of(cls, messages: Messages) -> "Gist":
        lines = [line for message in messages for line in message["content"].split("\n")]
        return cls(
            question=messages[-1]["content"].partition("\n\n")[0],
            disclosed=tuple(sorted(line[2:] for line in lines if line.startswith("- "))),
            wants_options=any("not_for" in line for line in lines),
        )

    @property
    def key(self) -> str:
        return digest(json.dumps(asdict(self)))


@dataclass(frozen=True)
class Recording:
    """`placeholders` are those of the request, which the writer never saw filled."""

    pair: str
    gist: Gist
    placeholders: dict[str, str]
    reply: str

    @property
    def recommendations(self) -> list[str]:
        """As the user would read them: each option, or the whole of a reply in prose."""
        texts = [option.text for option in options_in(self.reply)] or [self.reply]
        for placeholder, value in self.placeholders.items():
            texts = [text.replace(placeholder, value) for text in texts]
        return texts


def load() -> dict[Gist, Recording]:
    keys = {"pair", "question", "disclosed", "wants_options", "placeholders", "reply"}
    found = map(_recording, read_lines(RECORDINGS, keys))
    return {each.gist: each for each in found}


def save(recordings: dict[Gist, Recording]) -> None:
    rows = (
        {"pair": each.pair, **asdict(gist), "placeholders": each.placeholders, "reply": each.reply}
        for gist, each in sorted(recordings.items(), key=lambda item: (item[1].pair, item[0].key))
    )
    RECORDINGS.write_text("".join(map(json_line, rows)), encoding="utf-8")


def json_line(row: Item) -> str:
    return json.dumps(row, ensure_ascii=False) + "\n"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _recording(row: Item) -> Recording:
    gist = Gist(row["question"], tuple(row["disclosed"]), row["wants_options"])
    return Recording(row["pair"], gist, row["placeholders"], row["reply"])
