"""Reading a request into a `Chat`, and refusing what cannot be checked or honoured."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from inglenook import checks
from inglenook.privacy import Extras
from inglenook.privacy.extras import MAX_DEFINITION_BYTES, Definition
from inglenook.serve.completions.chat import Chat, Round
from inglenook.serve.completions.requests import (
    ChatMessage,
    CompletionRequest,
    Described,
    NamedTool,
)
from inglenook.serve.errors import ApiError
from inglenook.turn.asking import checked_material
from inglenook.vault.exchanges import ToolCall

_ORDERING_ROLES = ("system", "developer")
_INLINE_FILE = re.compile(r"data:[\w.+-]{1,40}\\?/[\w.+;=-]{1,120};base64,[\w+/\\]{64}")
_ONLY_TEXT = (
    "Only text can be checked for private details, so images, audio and files are refused. "
    "Nothing was sent."
)

_Numbered = tuple[int, ChatMessage]


def read_chat(body: CompletionRequest) -> Chat:
    _refuse_unsupported(body)
    numbered = list(enumerate(body.messages))
    orders = [_text(*each) for each in numbered if each[1].role in _ORDERING_ROLES]
    rounds = _rounds([each for each in numbered if each[1].role not in _ORDERING_ROLES])
    if not any(each.said for each in rounds) or rounds[-1].reply is not None:
        raise _invalid("They must end with a user's message, or its tools' results.", "messages")
    *earlier, latest = rounds
    if latest.results:
        checks.text("-" + "".join(latest.results), "The tools' results")
    chat = Chat(
        system="\n\n".join(filter(str.strip, orders)) or None,
        earlier=earlier,
        latest=latest,
        extras=_extras(body),
        needs_a_call=bool(body.tools) and body.tool_choice not in (None, "none", "auto"),
        max_tokens=body.max_completion_tokens or body.max_tokens,
        stops=[body.stop] if isinstance(body.stop, str) else body.stop or (),
        material=checked_material(body.inglenook.material),
        replacing=body.inglenook.replacing,
    )
    checks.text(chat.question, "The message")
    return chat


def _rounds(messages: Sequence[_Numbered]) -> list[Round]:
    rounds: list[Round] = []
    for role, run in groupby(messages, lambda each: each[1].role):
        if role == "tool":
            rounds.append(_results(list(run), rounds[-1].calls if rounds else ()))
            continue
        for number, message in run:
            if rounds and rounds[-1].calls:
                raise _invalid("Each tool call needs its result first.", f"messages.{number}")
            text = _text(number, message)
            if role == "assistant":
                _add_reply(rounds, text, message)
            elif text.strip():
                rounds.append(Round(said=text))
            elif number == messages[-1][0]:
                raise _invalid("The last message is empty.", f"messages.{number}")
    return rounds


def _add_reply(rounds: list[Round], text: str, message: ChatMessage) -> None:
    """Some clients split a reply into its words and its calls. A greeting answers nothing."""
    given = message.tool_calls or ()
    calls = tuple(ToolCall(each.id, each.function.name, each.function.arguments) for each in given)
    if rounds:
        rounds[-1] = replace(rounds[-1], reply=f"{rounds[-1].reply or ''}\n{text}", calls=calls)
    elif calls:
        rounds.append(Round(reply=text, calls=calls))


def _results(messages: Sequence[_Numbered], calls: tuple[ToolCall, ...]) -> Round:
    ids = [call.id for call in calls]
    if sorted(str(message.tool_call_id) for _, message in messages) != sorted(ids):
        message = "Tool results must answer the calls just before them, each once."
        raise _invalid(message, f"messages.{messages[0][0]}")
    in_order = sorted(messages, key=lambda each: ids.index(str(each[1].tool_call_id)))
    return Round(prompting=calls, results=tuple(_text(*each) for each in in_order))


def _text(number: int, message: ChatMessage) -> str:
    content = message.content or ""
    parts = content if isinstance(content, list) else []
    if isinstance(content, list):
        content = "\n".join(part.text or part.refusal or "" for part in content)
    # A reply's words never leave, whatever they hold.
    has_a_file = message.role != "assistant" and _INLINE_FILE.search(content)
    if has_a_file or any(part.type not in ("text", "refusal") for part in parts):
        raise ApiError(400, "cannot_be_checked", _ONLY_TEXT, param=f"messages.{number}.content")
    return checks.text(content, f"Message {number}") if content.strip() else ""


def _extras(body: CompletionRequest) -> Extras:
    tools = [_definition(tool.function) for tool in body.tools or ()]
    names = {tool.name for tool in tools}
    forced = body.tool_choice.function.name if isinstance(body.tool_choice, NamedTool) else None
    if len(names) < len(tools):
        raise _invalid("Two tools have the same name.", "tools")
    if (forced and forced not in names) or (body.tool_choice == "required" and not tools):
        raise _invalid("It asks for a tool that `tools` does not define.", "tool_choice")
    wanted, schema = body.response_format, None
    if wanted and wanted.type == "json_schema":
        if wanted.json_schema is None:
            raise _invalid("It needs a `json_schema`.", "response_format")
        schema = _definition(wanted.json_schema)
    defined = json.dumps([each.fields for each in filter(None, [*tools, schema])])
    checks.text(defined, "The JSON of the tools and the schema", MAX_DEFINITION_BYTES)
    switches: dict[str, float | bool | str | None] = {
        "temperature": body.temperature,
        "top_p": body.top_p,
    }
    if tools:
        switches["tool_choice"] = body.tool_choice if isinstance(body.tool_choice, str) else None
        switches["parallel_tool_calls"] = body.parallel_tool_calls
    return Extras(
        tools=tools,
        forced_tool=forced,
        allowed_tools=frozenset(body.inglenook.allow_tools),
        json_only=wanted is not None and wanted.type != "text",
        schema=schema,
        switches={name: value for name, value in switches.items() if value is not None},
    )


def _definition(given: Described) -> Definition:
    fields = given.model_dump(by_alias=True, exclude={"name"})
    for schema in filter(None, map(fields.get, ("parameters", "schema"))):
        schema.pop("$schema", None)  # a link that says nothing, and is no link once it is masked
    return Definition(given.name, {key: each for key, each in fields.items() if each is not None})


def _refuse_unsupported(body: CompletionRequest) -> None:
    refusals = {
        "n": (body.n not in (None, 1), "A turn has one answer."),
        "logprobs": (body.logprobs, "A tailored answer has no log probabilities."),
        "modalities": (set(body.modalities or ()) - {"text"}, "Only text is answered."),
        "audio": (body.audio, "Only text is answered."),
        "functions": (body.functions, "Use `tools`."),
        "web_search_options": (body.web_search_options is not None, "Offer a search as a tool."),
    }
    for name, (is_given, reason) in refusals.items():
        if is_given:
            message = f"`{name}` is not supported. {reason}"
            raise ApiError(400, "unsupported_parameter", message, param=name)


def _invalid(cause: str, param: str) -> ApiError:
    return ApiError(400, "invalid_input", f"`{param}` is not valid. {cause}", param=param)
