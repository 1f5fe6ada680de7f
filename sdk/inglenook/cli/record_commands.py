"""Adding and finding records."""

from typing import Annotated, Literal, cast

import typer

from inglenook.cli.options import AsJson, AsOf, Store, moment_from, open_memory
from inglenook.cli.output import note, print_json, print_records, say
from inglenook.records import Kind

Kinds = Annotated[list[str] | None, typer.Option("--kind", help="Only this kind; may be repeated.")]


def remember(
    text: Annotated[str, typer.Argument(help="Something about you, in your own words.")],
    store: Store = None,
    kind: Annotated[Literal["preference", "fact"], typer.Option()] = "preference",
    expires: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day on which it holds.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Store one thing about yourself."""
    ends = moment_from(expires, "--expires")
    with open_memory(store) as memory:
        record = memory.remember(text, kind, expires=ends)
    if as_json:
        print_json(record)
    else:
        say(f"Remembered as {record.id}{', a hard limit' if record.hard_limit else ''}.")


def confirm(
    ids: Annotated[
        list[str] | None, typer.Argument(help="The records to approve; none lists those waiting.")
    ] = None,
    store: Store = None,
    as_json: AsJson = False,
) -> None:
    """List or approve what another program has asked to have remembered."""
    with open_memory(store) as memory:
        records = memory.records(status="unconfirmed")
        if ids:
            named = [memory.get(each) for each in dict.fromkeys(ids)]  # one slip approves none
            records = [memory.confirm(each.id) for each in named]
    if as_json:
        print_json(records)
    elif ids:
        for record in records:
            say(f"Confirmed {record.id}{', a hard limit' if record.hard_limit else ''}.")
    elif records:
        for record in records:  # in full, since a table would hide the end of what is approved
            say(f"{record.id}  {record.kind}  {' '.join(record.text.split())}")
        note("Approve one with `inglenook confirm ID`, or reject it with `inglenook forget ID`.")
    else:
        note("Nothing is waiting.")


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
