"""Fetching, listing and exporting the local models."""

from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from inglenook import checks
from inglenook.cli.options import AsJson
from inglenook.cli.output import note, print_json, print_table, progress_bars, say
from inglenook.models import Models
from inglenook.models.catalogue import HubModel, find_model
from inglenook.models.exporting import export_models
from inglenook.models.folder import bytes_in
from inglenook.progress import Pace

app = typer.Typer(no_args_is_help=True, help="Fetch, list and export the local models.")

Names = Annotated[list[str] | None, typer.Argument(help="Default: all that are in use.")]


def _in_use(models: Models) -> list[str]:
    return [info.name for info in models.list() if info.default]


@app.command()
def pull(names: Names = None) -> None:
    """Download, check and install models. No other command downloads anything."""
    models = Models()
    for name in names or _in_use(models):
        with progress_bars() as progress:
            models.pull([name], progress=progress)
        say(f"{name} is installed.")


@app.command("list")
def list_models(as_json: AsJson = False) -> None:
    """Show each model's size, licence and state."""
    models = Models()
    if as_json:
        print_json(models.list())
        return
    rows = [
        (
            info.name + ("*" if info.default else ""),
            info.state,
            decimal(info.download_bytes),
            decimal(info.installed_bytes) if info.installed_bytes else "-",
            info.licence,
            info.purpose,
        )
        for info in models.list()
    ]
    print_table(("name", "state", "download", "on disk", "licence", "purpose"), rows)
    note(f"* fetched by `inglenook models pull`, into {models.folder}")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")], names: Names = None
) -> None:
    """Copy installed models, with their licences, into a folder for an installer."""
    models, target = Models(), checks.path(folder, "The folder")
    chosen = [find_model(name) for name in dict.fromkeys(names or _in_use(models))]
    with progress_bars() as progress:
        export_models(chosen, models.folder, target, Pace(progress))
    say(f"{target} holds {', '.join(each.name for each in chosen)} ({decimal(bytes_in(target))}).")
    for model in chosen:
        if isinstance(model, HubModel):
            note(f"The licence of {model.name} is unknown. Add it before you ship the folder.")
    if not names and isinstance(models.language_model, Path):
        note(f"{models.language_model} is your own file, and was not copied.")
