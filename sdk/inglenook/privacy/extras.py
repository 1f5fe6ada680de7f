"""What a request can carry beside its messages: tools, a response format, and sampling."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from inglenook.answers import Withheld
from inglenook.privacy.masking import Masker
from inglenook.privacy.structures import MaskedValue, Structure, rewritten
from inglenook.vault.exchanges import ToolCall

MAX_TOOLS = 128
MAX_DEFINITION_BYTES = 200_000
TOOL_NAME = r"^[A-Za-z0-9_.-]{1,128}$"

_SCHEMA_WORDS = frozenset(
    re.findall(
        r"\S+",
        """description parameters schema strict type properties required items enum const default
        title format pattern examples additionalProperties anyOf oneOf allOf not $ref $defs
        definitions minimum maximum minItems maxItems minLength maxLength object array string
        number integer boolean null true false""",
    )
)
_SEAM = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Definition:
    """A tool or a response's schema: its name, and the rest of what OpenAI's API takes for it."""

    name: str
    fields: Mapping[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Extras:
    """As the app gave them. `switches` are request fields that hold no words of anyone's."""

    tools: Sequence[Definition] = ()
    forced_tool: str | None = None
    allowed_tools: Set[str] = frozenset()
    json_only: bool = False
    schema: Definition | None = None
    switches: Mapping[str, float | bool | str] = field(default_factory=dict)


class MaskedExtras:
    """Studies on being made. After `mask`, `fields` are what the request carries."""

    def __init__(self, extras: Extras, called: Sequence[ToolCall], masker: Masker) -> None:
        """`called` are calls in the history that are not known to be the server's."""
        self.fields: dict[str, Any] = {}
        self.withheld: list[Withheld] = []
        self._extras = extras
        self._masker = masker
        self._aliases: dict[str, str] = {}
        self._keys: dict[str, dict[str, str]] = {}
        self._defined = [*extras.tools, *filter(None, [extras.schema])]
        names = [each.name for each in self._defined] + [call.name for call in called]
        self._names = list(dict.fromkeys(names))
        self._spoken = [_SEAM.sub(" ", name) for name in self._names]
        self._name_list = Structure(self._spoken, labelled=False)
        # Each is read apart, or one tool for letters would make every example a private name.
        self._parts = [Structure(dict(each.fields), labelled=False) for each in self._defined]
        for part in self._parts:
            masker.check_language(part.prose)
        for part in [self._name_list, *self._parts]:
            if part.text:
                masker.note_names(part.text)

    def mask(self) -> None:
        extras, definitions = self._extras, self._masked_definitions()
        self.fields = dict(extras.switches)
        if extras.tools:
            tools = definitions[: len(extras.tools)]
            self.fields["tools"] = [{"type": "function", "function": each} for each in tools]
        if extras.forced_tool:
            function = {"name": self.name_of(extras.forced_tool)}
            self.fields["tool_choice"] = {"type": "function", "function": function}
        if extras.schema:
            self.fields["response_format"] = {"type": "json_schema", "json_schema": definitions[-1]}
        elif extras.json_only:
            self.fields["response_format"] = {"type": "json_object"}

    def name_of(self, tool: str) -> str:
        """As the server knows it."""
        return self._aliases.get(tool, tool)

    def for_the_app(self, call: ToolCall, restore: Callable[[str], str]) -> ToolCall:
        """The app's own names come back. Private values do only for a tool that it allowed."""
        name = next((own for own, alias in self._aliases.items() if alias == call.name), call.name)
        keys = self._keys.get(name, {})
        is_allowed = name in self._extras.allowed_tools and name in self._keys

        def restored(leaf: str, is_key: bool) -> str:
            if is_key and leaf in keys:
                return keys[leaf]
            return restore(leaf) if is_allowed else leaf

        return ToolCall(call.id, name, rewritten(call.arguments, restored))

    def _masked_definitions(self) -> list[dict[str, Any]]:
        spoken = self._masked(self._name_list).value
        # A name may hold no brackets, so one that gives something away is replaced whole.
        for place, name in enumerate(self._names):
            if spoken[place] != self._spoken[place]:
                self._aliases[name] = f"withheld_{place + 1}"
        masked = list(map(self._masked, self._parts))
        self._keys = {
            tool.name: part.keys for tool, part in zip(self._extras.tools, masked, strict=False)
        }
        return [
            {"name": self.name_of(each.name), **part.value}
            for each, part in zip(self._defined, masked, strict=True)
        ]

    def _masked(self, part: Structure) -> MaskedValue:
        spans = self._masker.spans(part.text) if part.text else []
        masked = part.masked(spans, self._masker.placeholders, _SCHEMA_WORDS)
        self.withheld += masked.withheld
        return masked
