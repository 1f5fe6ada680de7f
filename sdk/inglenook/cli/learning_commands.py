"""Learning, and seeing and correcting what was learned."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.describing import counted, entry, fate, traits
from inglenook.cli.options import AsJson, AsOf, RecordId, Store, moment_from, open_memory
from inglenook.cli.output import Entry, note, print_json, print_sections, progress_bars, say
from inglenook.cli.profile import arrange, print_profile
from inglenook.cli.provenance import print_provenance, trace
from inglenook.cli.texts import read_line, read_text
from inglenook.errors import InputError
from inglenook.records import PROFILE_KINDS, LearnReport, Record

_MOST_SHOWN = 20
_INTERRUPTED = 130


def learn(store: Store = None, as_json: AsJson = False) -> None:
    """Learn from the messages that are new."""
    with open_memory(store) as memory:
        try:
            with progress_bars() as progress:
                report = memory.learn(progress=progress)
        except KeyboardInterrupt:
            note("Stopped. What was learned is kept, and `inglenook learn` goes on from there.")
            raise typer.Exit(_INTERRUPTED) from None
    (print_json if as_json else _print_report)(report)


def profile(
    store: Store = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Include what is no longer held.")
    ] = False,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Show what is known about you."""
    moment = moment_from(as_of)
    with open_memory(store) as memory:
        known = arrange(memory.records(PROFILE_KINDS, None), moment, with_past=everything)
    if as_json:
        print_json({**known.sections, "conflicts": known.conflicts})
    else:
        print_profile(known)


def why(id: RecordId, store: Store = None, as_json: AsJson = False) -> None:
    """Show where a record came from, and what became of it."""
    with open_memory(store) as memory:
        found = trace(memory, id)
    (print_json if as_json else print_provenance)(found)


def edit(
    id: RecordId,
    text: Annotated[
        str | None, typer.Argument(help="The new wording. Default: ask, or read standard input.")
    ] = None,
    store: Store = None,
    as_json: AsJson = False,
) -> None:
    """Reword a record. Learning never overrides your wording."""
    with open_memory(store) as memory:
        record = memory.update(id, _new_wording(memory.get(id)) if text is None else text)
    if as_json:
        print_json(record)
    else:
        say(f"Reworded {record.id}{', a hard limit' if record.hard_limit else ''}.")


def _new_wording(record: Record) -> str:
    """An editor would need the text in a file, unencrypted."""
    if record.status != "current":
        raise InputError(f"Only a current record can be edited; this one is {record.status}.")
    if not sys.stdin.isatty():
        return read_text(Path("-")).strip()
    note(f"It now says: {record.text}")
    return read_line("New wording: ", record.text)


def _print_report(report: LearnReport) -> None:
    changes = {
        "Added": [entry(each, *traits(each)) for each in report.added],
        "Reinforced": [entry(each) for each in report.reinforced],
        "Retired": [entry(each, fate(each)) for each in report.retired],
        "Flagged as a possible conflict": [entry(each) for each in report.flagged],
    }
    read = f"Read {counted(report.messages, 'message')}" if report.messages else "No new messages"
    say(f"{read}{'' if any(changes.values()) else '; nothing changed'}.")
    print_sections({heading: _first(each) for heading, each in changes.items()}, follows=True)


def _first(entries: list[Entry]) -> list[Entry]:
    rest = len(entries) - _MOST_SHOWN
    more = Entry("", f"and {rest:,} more", "see `inglenook profile --all`")
    return [*entries[:_MOST_SHOWN], more] if rest > 1 else entries
