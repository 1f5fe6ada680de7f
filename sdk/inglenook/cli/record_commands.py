"""Adding, finding and forgetting records."""

import sys
from typing import Annotated, Literal, cast

import typer

from inglenook.cli.options import AsJson, AsOf, RecordId, Store, moment_from, open_memory
from inglenook.cli.output import note, print_json, print_records, say
from inglenook.errors import CancelledError
from inglenook.records import Kind

Kinds = Annotated[list[str] | None, typer.Option("--kind", help="Only this kind; may be repeated.")]


def remember(
    text: Annotated[str, typer.Argument(help="Something about you, in your own words.")],
    store: Store = None,
    kind: Annotated[Literal["preference", "fact"], typer.Option()] = "preference",
    as_json: AsJson = False,
) -> None:
    """Store one thing about yourself."""
    with open_memory(store) as memory:
        record = memory.remember(text, kind)
    if as_json:
        print_json(record)
    else:
        say(f"Remembered as {record.id}{', a hard limit' if record.hard_limit else ''}.")


def search(
    query: str,
    store: Store = None,
    limit: Annotated[int, typer.Option(help="The most results to show.")] = 10,
    kinds: Kinds = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Search by meaning and by wording."""
    moment = moment_from(as_of)
    with open_memory(store) as memory:
        hits = memory.search(query, limit, cast(list[Kind], kinds) or None, as_of=moment)
    if as_json:
        print_json(hits)
    else:
        print_records([hit.record for hit in hits])


def list_records(
    store: Store = None,
    kinds: Kinds = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Include what is no longer held.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List records, oldest first."""
    with open_memory(store) as memory:
        records = memory.records(cast(list[Kind], kinds) or None, None if everything else "current")
    (print_json if as_json else print_records)(records)


def forget(
    id: RecordId,
    store: Store = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a record, the messages it came from and the answers that used it."""
    with open_memory(store) as memory:
        receipt = memory.forget(id, dry_run=True)
        if not as_json:
            print_records(receipt.records)
        if not dry_run:
            if not (yes or _confirmed(f"Erase {len(receipt.records)} record(s) for good?")):
                raise CancelledError("Nothing was erased. To skip the question, add --yes.")
            receipt = memory.forget(id)
    if as_json:
        print_json(receipt)
        return
    say(f"{'Would erase' if dry_run else 'Erased'} {len(receipt.records)} record(s).")
    if receipt.requests:
        note(f"These words had already left this device in {len(receipt.requests)} request(s).")


def _confirmed(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
