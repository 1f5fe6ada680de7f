"""`inglenook forget`, which shows what would go and asks first."""

import sys
from datetime import time
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.options import AsJson, Store, moment_from, open_memory
from inglenook.cli.output import note, print_json, print_records, say
from inglenook.errors import CancelledError, InputError
from inglenook.records import Receipt

_MOST_SHOWN = 50


def forget(
    id: Annotated[str | None, typer.Argument(help="A record's id.")] = None,
    store: Store = None,
    about: Annotated[str | None, typer.Option(help='A subject, such as "my ex, Sam".')] = None,
    conversation: Annotated[str | None, typer.Option(metavar="ID", help="A whole chat.")] = None,
    document: Annotated[Path | None, typer.Option(help="A file or folder that was added.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="From this day.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to this day.")] = None,
    everything: Annotated[bool, typer.Option("--everything", help="Every record.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase records, the messages they came from and the answers that used them."""
    start, end = moment_from(since, "--since", time.min), moment_from(until, "--until")
    scopes = (id, about, conversation, document, start or end)
    if sum(each is not None for each in scopes) + everything != 1:
        raise InputError(
            "Give just one of: an id, --about, --conversation, --document, "
            "--since and --until, --everything."
        )
    with open_memory(store) as memory:
        erase = partial(
            memory.forget,
            id,
            about=about,
            conversation=conversation,
            document=document,
            since=start,
            until=end,
            everything=everything,
        )
        receipt = erase(dry_run=True)
        if not as_json:
            _show(receipt)
        if not dry_run:
            if not (yes or _confirmed(f"Erase {len(receipt.records)} record(s) for good?")):
                raise CancelledError("Nothing was erased. To skip the question, add --yes.")
            receipt = erase()
    (print_json if as_json else _sum_up)(receipt)


def _show(receipt: Receipt) -> None:
    if receipt.terms:
        note(f"Looked for: {', '.join(receipt.terms)}.")
    print_records(receipt.records[:_MOST_SHOWN])
    if (hidden := len(receipt.records) - _MOST_SHOWN) > 0:
        note(f"And {hidden:,} more. To list them all, use --dry-run --json.")


def _sum_up(receipt: Receipt) -> None:
    say(f"{'Would erase' if receipt.dry_run else 'Erased'} {len(receipt.records)} record(s).")
    if len(receipt.counts) > 1:
        note(f"By kind: {', '.join(f'{kind} {n:,}' for kind, n in receipt.counts.items())}.")
    if receipt.requests:
        note(f"These words had already left this device in {len(receipt.requests)} request(s):")
    for entry in receipt.requests[:_MOST_SHOWN]:
        note(f"  {entry.at:%Y-%m-%d %H:%M} to {entry.destination}")
    if receipt.unmasked:
        names = ", ".join(receipt.unmasked[:_MOST_SHOWN])
        note(f"Once forgotten, these names are no longer masked from memory: {names}.")


def _confirmed(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
