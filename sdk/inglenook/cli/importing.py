"""Bringing a history in, and taking it away."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook import checks
from inglenook.cli.describing import counted
from inglenook.cli.options import AsJson, Store, open_memory, secret
from inglenook.cli.output import complain, note, print_json, progress_bars, say

if TYPE_CHECKING:
    from inglenook.importers import ImportReport

_MOST_SHOWN = 20
_INTERRUPTED = 130
_REASONS = {
    "abandoned_branch": "on a branch that was edited or retried",
    "credential": "holding a password or a key",
    "deleted": "deleted in the other app",
    "do_not_remember": "in a chat marked not to be remembered",
    "failed": "that could not be read",
    "forgotten": "forgotten here",
    "hidden": "hidden from the conversation",
    "no_text": "without text",
    "not_the_user": "about the assistant",
    "other_file": "other files",
    "system_or_tool": "from the system or a tool",
    "too_long": "too long",
}


def import_file(
    path: Annotated[Path, typer.Argument(help="A zip, a folder, a JSON file or a backup.")],
    store: Store = None,
    user_name: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your `name` in OpenAI-style messages.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Import from ChatGPT, Claude, mem0, OpenAI-style messages, an export or a backup."""
    from inglenook.vault.backup import is_backup  # loads SQLCipher, which --help need not

    with open_memory(store) as memory:
        passphrase = None
        if is_backup(checks.path(path, "The path")):
            passphrase = secret("The backup's passphrase", "INGLENOOK_BACKUP_PASSPHRASE")
        try:
            with progress_bars() as progress:
                report = memory.import_file(
                    path, passphrase=passphrase, user_name=user_name, progress=progress
                )
        except KeyboardInterrupt:
            note("Stopped. What was imported is kept, and the same command goes on from there.")
            raise typer.Exit(_INTERRUPTED) from None
    (print_json if as_json else _print_report)(report)


def export(
    path: Annotated[Path, typer.Argument(help="The file to create.")], store: Store = None
) -> None:
    """Write all records to a JSON file, unencrypted."""
    with open_memory(store) as memory, progress_bars() as progress:
        count = memory.export(path, progress=progress)
    say(f"Exported {counted(count, 'record')} to {path}.")
    note("The file is not encrypted, and forgetting does not reach it.")


def _print_report(report: "ImportReport") -> None:
    others = {"updated": report.updated, "already here": report.present}
    counts = [f"{count:,} {what}" for what, count in others.items() if count]
    say("; ".join([f"Added {counted(report.added, 'record')}", *counts]) + ".")
    if report.skipped:
        say("Skipped:")
    for reason, count in report.skipped.items():
        say(f"{count:>9,}  {_REASONS[reason]}")
    for failure in report.failed[:_MOST_SHOWN]:
        complain(f"failed: {failure}")
    if len(report.failed) > _MOST_SHOWN:
        note("--json lists more of the failures.")
    if report.added:
        note("They can be searched now. `inglenook learn` learns from them.")
