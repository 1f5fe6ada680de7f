"""Seeing what left the device, and what would be hidden."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from inglenook import checks
from inglenook.cli import options
from inglenook.cli.options import Allow, AlwaysHide, AsJson, NeverHide, Redaction, Store
from inglenook.cli.output import note, print_json, say
from inglenook.cli.texts import read_text
from inglenook.errors import InputError
from inglenook.models import Models


def ledger(
    store: Store = None,
    limit: Annotated[int | None, typer.Option(help="Show only this many of the latest.")] = None,
    keep_days: Annotated[
        int | None, typer.Option(min=0, help="From now on, keep requests this long; 0 is for ever.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show every request that has left this device, byte for byte."""
    with options.open_memory(store) as memory:
        if keep_days is not None:
            memory.ledger_days = keep_days or None
        entries, days = memory.ledger(limit), memory.ledger_days
    if as_json:
        print_json(entries)
        return
    for entry in entries:
        say(f"{entry.at:%Y-%m-%d %H:%M}  {entry.mode}  {entry.size:,} bytes to {entry.destination}")
        for heading, items in (("Masked", entry.masked), ("Memories disclosed", entry.disclosed)):
            if items:
                say(f"{heading}: {', '.join(items)}")
        missing = "(not kept)" if entry.mode == "incognito" else "(forgotten)"
        say(f"{entry.body or missing}\n")
    if days:
        note(f"Requests are kept for {days:,} day{'s' * (days > 1)}.")
    elif not entries:
        note("The ledger is empty.")


def redact(
    text: Annotated[str | None, typer.Argument(help="The text to try.")] = None,
    file: Annotated[Path | None, typer.Option(help="A text file instead; - is stdin.")] = None,
    store: Store = None,
    with_memory: Annotated[
        bool, typer.Option("--memory/--no-memory", help="Hide the names that the store knows.")
    ] = True,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
    as_json: AsJson = False,
) -> None:
    """Show a text with its private parts hidden. Nothing is sent or stored."""
    # Imported here so that --help loads no native library.
    from inglenook.privacy.masking import Masker
    from inglenook.privacy.placeholders import Placeholders
    from inglenook.privacy.policy import Policy

    if (text is None) == (file is None):
        raise InputError("Give either a text or --file.")
    given = checks.text(text) if file is None else read_text(file)
    policy = Policy.checked(
        redaction=redaction, allow=allow, always_hide=always_hide, never_hide=never_hide
    )
    if with_memory and not os.path.lexists(str(store)):
        note(f"There is no store at {store}, so no names are known from memory.")
        with_memory = False
    with options.open_memory(store) if with_memory else nullcontext() as memory:
        masker = Masker(memory._vault if memory else None, Models(), policy, Placeholders())
        masker.study([given])
        masked, withheld = masker.mask(given)
    withheld = list(dict.fromkeys(withheld))
    if as_json:
        print_json({"text": masked, "withheld": withheld, "warning": masker.obstacle})
    else:
        say(masked.rstrip("\n"))
        for item in withheld:
            note(f"{item.placeholder}  {item.text}")
    if masker.obstacle:
        note(f"This is incomplete. {masker.obstacle}")
        raise typer.Exit(1)
