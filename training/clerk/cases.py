"""Reading the annotated tool calls in `calls/`. README.md gives their format."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inglenook.models.clerk.names import spoken, spoken_option
from inglenook.models.interfaces import Blank, Form

FOLDER = Path(__file__).parent / "calls"
_HELD_OUT_ONE_IN = 12
_FIELD = re.compile(
    r"(?P<path>[\w.\[\]-]+)(?P<star>\*)? (?:enum\((?P<options>[^()]+)\)|(?P<kind>string|integer|"
    r"number|boolean|datetime|date|time|duration|email|url))(?:: (?P<description>.+))?"
)
_MARK = re.compile(r"\{((?:[^{}:=]|=\d+:\d+(?=:)|=)+):([^{}]+)\}")  # an option may be 16:9
_ITEM_NUMBER = re.compile(r"\.\d+(?=\.)")
_ANSWERS = {"true": "yes", "false": "no"}


class Label(NamedTuple):
    """The name of a blank, and its option if it has any."""

    name: str
    option: str | None = None


class Run(NamedTuple):
    """A stretch of a text, and what it fills."""

    words: str
    labels: tuple[Label, ...] = ()


Text = tuple[Run, ...]


class Case(NamedTuple):
    """The first text is the request, and the rest are memories."""

    tool: str
    description: str
    blanks: tuple[Blank, ...]
    texts: tuple[Text, ...] = ()

    @property
    def form(self) -> Form:
        return Form(": ".join(filter(None, [self.tool, self.description])), self.blanks)

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.tool.encode()) % _HELD_OUT_ONE_IN == 0


def plain(text: Text) -> str:
    return "".join(run.words for run in text)


def filled_by(*texts: Text) -> set[str]:
    return {label.name for text in texts for run in text for label in run.labels}


def load_cases(folder: Path = FOLDER) -> list[Case]:
    return [case for path in sorted(folder.glob("*.txt")) for case in _cases_in(path)]


def _cases_in(path: Path) -> list[Case]:
    cases: list[Case] = []
    tool, is_in_a_case = None, False
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        sign, rest = line[:2], line[2:].strip()
        try:
            if sign == "# ":
                name, _, description = rest.partition(":")
                tool, is_in_a_case = Case(spoken(name), description.strip(), ()), False
            elif tool and sign == "> ":
                cases.append(tool._replace(texts=(tuple(_runs(rest, tool)),)))
                is_in_a_case = True
            elif tool and is_in_a_case and sign == "- ":
                cases[-1] = tool._replace(texts=(*cases[-1].texts, tuple(_runs(rest, tool))))
            elif tool and not is_in_a_case and (field := _FIELD.fullmatch(line.strip())):
                tool = tool._replace(blanks=(*tool.blanks, _blank(field)))
            elif line.strip():
                raise ValueError("it is no tool, field, request or memory, or is out of place")
        except ValueError as error:
            raise ValueError(f"{path.name}, line {number}: {error}.") from None
    return cases


def _blank(field: re.Match[str]) -> Blank:
    options = field["options"].split("|") if field["options"] else []
    return Blank(
        spoken(field["path"]),
        field["kind"] or "choice",
        field["description"] or "",
        tuple(_ANSWERS.values() if field["kind"] == "boolean" else map(spoken_option, options)),
        is_list="[]" in field["path"],
        is_required=bool(field["star"]),
    )


def _runs(line: str, tool: Case) -> Iterator[Run]:
    for place, part in enumerate(parts := _MARK.split(line)):
        if place % 3 == 2:
            yield Run(part, tuple(_label(each, tool) for each in parts[place - 1].split(",")))
        elif place % 3 == 0 and part:
            if re.search("[{}]", part):
                raise ValueError("a brace is astray")
            yield Run(part)


def _label(head: str, tool: Case) -> Label:
    path, _, written = head.partition("=")
    name = spoken(_ITEM_NUMBER.sub("", path))
    if not (blank := next((each for each in tool.blanks if each.name == name), None)):
        raise ValueError(f"the tool has no field {path}")
    option = _ANSWERS.get(written) if blank.kind == "boolean" else spoken_option(written) or None
    if option not in (blank.options or (None,)):
        raise ValueError(f"{path} has no option {written!r}")
    return Label(name, option)
