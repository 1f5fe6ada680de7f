"""Asking questions."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import inglenook
from inglenook.answers import Preview
from inglenook.cli import options
from inglenook.cli.answering import changes_in, show_answer
from inglenook.cli.chatting import Chat
from inglenook.cli.options import (
    Allow,
    AlwaysHide,
    AsJson,
    ChosenMode,
    Fallback,
    NeverHide,
    Provider,
    Redaction,
    RemoteModel,
    RemoteUrl,
    Restate,
    Store,
)
from inglenook.cli.output import note, print_json, progress_bars, say
from inglenook.cli.texts import read_text
from inglenook.errors import InputError

Conversation = Annotated[str | None, typer.Option(help="Resume the conversation with this id.")]
Resume = Annotated[bool, typer.Option("--resume", help="Resume the latest conversation.")]
Incognito = Annotated[bool, typer.Option("--incognito", help="Use memory, but store nothing.")]
System = Annotated[str | None, typer.Option(help="A system prompt, masked as a message is.")]


def ask(
    context: typer.Context,
    question: str,
    store: Store = None,
    remote: RemoteUrl = None,
    model: RemoteModel = None,
    provider: Provider = "openai",
    mode: ChosenMode = None,
    conversation: Conversation = None,
    resume: Resume = False,
    incognito: Incognito = False,
    system: System = None,
    fallback: Fallback = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    restate: Restate = False,
    share: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Send this memory along, once.")
    ] = None,
    material: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A text to work on; - is stdin.")
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show the request; send nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Answer one question."""
    given: dict[str, Any] = {"share": share, "material": material and read_text(material)}
    with _assistant(context) as (memory, assistant):
        if preview:
            show = print_json if as_json else _print_preview
            show(assistant.preview(question, **given))
            return
        if as_json:
            print_json(assistant.ask(question, **given))
        else:
            show_answer(assistant.stream(question, **given), "--share")
        if not incognito:
            _learn(memory)


def chat(
    context: typer.Context,
    store: Store = None,
    remote: RemoteUrl = None,
    model: RemoteModel = None,
    provider: Provider = "openai",
    mode: ChosenMode = None,
    conversation: Conversation = None,
    resume: Resume = False,
    incognito: Incognito = False,
    system: System = None,
    fallback: Fallback = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    restate: Restate = False,
) -> None:
    """Hold a conversation, learning as it goes."""
    with _assistant(context) as (memory, assistant):
        Chat(memory, assistant, incognito=incognito).run()


@contextmanager
def _assistant(
    context: typer.Context,
) -> Iterator[tuple["inglenook.Memory", "inglenook.Assistant"]]:
    """Reads the options that `ask` and `chat` share."""
    given, settings = context.params, options.assistant_settings(context)
    with options.open_memory(given["store"]) as memory:
        if given["resume"]:
            settings["conversation"] = _latest_conversation(memory, given["conversation"])
        yield memory, inglenook.Assistant(memory, approve=_approved, **settings)


def _latest_conversation(memory: "inglenook.Memory", named: str | None) -> str:
    if named is not None:
        raise InputError("Give either --resume or --conversation.")
    for latest in memory.conversations(1):
        note(f"Resuming “{latest.title}”.")
        return latest.id
    raise InputError("There is no conversation to resume yet.")


def _learn(memory: "inglenook.Memory") -> None:
    with progress_bars() as progress:
        report = memory.learn(progress=progress)
    for line in changes_in(report):
        note(line)


def _approved(preview: Preview) -> bool:
    if not sys.stdin.isatty():
        return False
    note(f"{preview.reason}\nThis is what would be sent:\n{preview.body}")
    return typer.confirm("Send it anyway?", err=True)


def _print_preview(preview: Preview) -> None:
    say(preview.body or "Nothing would be sent: this is answered on the device.")
    if preview.reason:
        note(f"{'It needs your approval. ' * preview.needs_approval}{preview.reason}")
