"""Asking questions."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated

import typer

import inglenook
from inglenook.answers import Answer, AnswerEvent, Preview, StatusEvent, TextEvent
from inglenook.cli import options
from inglenook.cli.options import (
    Allow,
    AlwaysHide,
    AsJson,
    NeverHide,
    Provider,
    Redaction,
    RemoteModel,
    RemoteUrl,
    Store,
)
from inglenook.cli.output import complain, err, note, print_json, progress_bars, say
from inglenook.errors import InputError, NotFoundError, RemoteError
from inglenook.records import Mode
from inglenook.tailor.wording import quote

ChosenMode = Annotated[Mode | None, typer.Option(help="Default: blind with --remote, else local.")]
Conversation = Annotated[str | None, typer.Option(help="Resume the conversation with this id.")]
Fallback = Annotated[bool, typer.Option(help="Answer locally if the remote fails.")]
Restate = Annotated[bool, typer.Option(help="Have the local model generalise each message first.")]

_PASSED_ON = (
    *("mode", "conversation", "fallback"),
    *("redaction", "allow", "always_hide", "never_hide", "restate"),
)


def ask(
    context: typer.Context,
    question: str,
    store: Store = None,
    remote: RemoteUrl = None,
    model: RemoteModel = None,
    provider: Provider = "openai",
    mode: ChosenMode = None,
    conversation: Conversation = None,
    fallback: Fallback = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    restate: Restate = False,
    share: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Send this memory along, once.")
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show the request; send nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Answer one question."""
    with _assistant(context) as (memory, assistant):
        if preview:
            show = print_json if as_json else _print_preview
            show(assistant.preview(question, share=share))
            return
        if as_json:
            print_json(assistant.ask(question, share=share))
        else:
            _answer(assistant.stream(question, share=share), "--share")
        _learn(memory)


def chat(
    context: typer.Context,
    store: Store = None,
    remote: RemoteUrl = None,
    model: RemoteModel = None,
    provider: Provider = "openai",
    mode: ChosenMode = None,
    conversation: Conversation = None,
    fallback: Fallback = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    restate: Restate = False,
) -> None:
    """Hold a conversation, learning as it goes."""
    with _assistant(context) as (memory, assistant):
        note(f"Conversation {assistant.conversation}. Type /quit to leave.")
        for message, share in _messages():
            try:
                _answer(assistant.stream(message, share=share), "/share")
            except KeyboardInterrupt:
                note("\nStopped.")
            except (InputError, NotFoundError, RemoteError) as error:
                complain(f"error: {error}")
            _learn(memory)


@contextmanager
def _assistant(
    context: typer.Context,
) -> Iterator[tuple["inglenook.Memory", "inglenook.Assistant"]]:
    """Reads the options that `ask` and `chat` share."""
    given = context.params
    remote = options.remote_from(given["remote"], given["model"], given["provider"])
    settings = {name: given[name] for name in _PASSED_ON if given[name] is not None}
    with options.open_memory(given["store"]) as memory:
        yield memory, inglenook.Assistant(memory, remote, approve=_approved, **settings)


def _messages() -> Iterator[tuple[str, list[str]]]:
    """Each message, and the ids of the memories to send with it."""
    with suppress(ImportError):
        import_module("readline")  # gives input() line editing; Windows has it built in
    last = None
    while True:
        try:
            line = input("\n> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        if line in ("/quit", "/exit"):
            return
        if line.startswith("/share ") and last:
            yield last, line.split()[1:]
        elif re.fullmatch(r"/\w+|/share .*", line):
            note("The commands are /quit, and /share ID to ask again with that memory.")
        elif line:
            last = line
            yield line, []


def _answer(events: Iterator[AnswerEvent], how_to_share: str) -> None:
    waiting = err.status("Thinking…")
    mid_text = False
    try:
        for event in events:
            if isinstance(event, TextEvent):
                waiting.stop()
                say(event.text, end="")
                mid_text = True
            elif not isinstance(event, StatusEvent):
                say("")
                _explain(event, how_to_share)
            elif not mid_text:
                waiting.start()
            elif event.stage == "answering_locally":
                say("\n")
                note("The remote broke off. Starting again on this device.")
    finally:
        waiting.stop()


def _explain(answer: Answer, how_to_share: str) -> None:
    for notice in answer.notices:
        note(notice)
    for record in answer.used:
        note(f"Used: {quote(record.text)}")
    for item in answer.withheld:
        note(f"Kept on this device: {item.text}")
    for record in answer.would_help:
        note(f"It would help to send {quote(record.text)}: {how_to_share} {record.id}")


def _learn(memory: "inglenook.Memory") -> None:
    with progress_bars() as progress:
        report = memory.learn(progress=progress)
    for record in report.added:
        note(f"Learned: {quote(record.text)}")


def _approved(preview: Preview) -> bool:
    if not sys.stdin.isatty():
        return False
    note(f"{preview.reason}\nThis is what would be sent:\n{preview.body}")
    return typer.confirm("Send it anyway?", err=True)


def _print_preview(preview: Preview) -> None:
    say(preview.body or "Nothing would be sent: this is answered on the device.")
    if preview.reason:
        note(f"{'It needs your approval. ' * preview.needs_approval}{preview.reason}")
