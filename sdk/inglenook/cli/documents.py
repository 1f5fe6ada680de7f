"""`inglenook add-documents`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inglenook.cli.describing import counted
from inglenook.cli.options import AsJson, Store, open_memory
from inglenook.cli.output import complain, note, print_json, progress_bars, say

if TYPE_CHECKING:
    from inglenook.documents import DocumentReport


def add_documents(
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders of them.", readable=False)],
    store: Store = None,
    preferences_only: Annotated[
        bool, typer.Option("--preferences-only", help="Keep only what bears on your preferences.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Index text, Markdown, HTML and PDF files for local answers, or bring them up to date."""
    with open_memory(store) as memory, progress_bars() as progress:
        report = memory.add_documents(paths, preferences_only=preferences_only, progress=progress)
    (print_json if as_json else _print_report)(report)
    if report.failed and not (report.added or report.updated or report.unchanged):
        raise typer.Exit(1)


def _print_report(report: "DocumentReport") -> None:
    say(
        f"Added {counted(report.added, 'file')}; {report.updated:,} updated; "
        f"{report.unchanged:,} unchanged. Stored {counted(report.passages, 'passage')}"
        + (f", and left out {report.left_out:,}." if report.left_out else ".")
    )
    for failure in report.failed:
        complain(f"skipped: {failure}")
    if report.ignored:
        note(f"Ignored {len(report.ignored):,} of other types or forgotten; --json lists them.")
    for name in report.missing:
        note(f"{name} is gone, but still in memory. `inglenook forget --document` erases it.")
