"""The list of commands."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli import (
    asking,
    backup_commands,
    demo,
    doctor,
    documents,
    forgetting,
    importing,
    learning_commands,
    mcp_command,
    model_commands,
    privacy_commands,
    record_commands,
    serving,
    store_commands,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so the user's text
)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("inglenook"))
        raise typer.Exit


@app.callback()
def _options(
    store: Annotated[
        Path | None, typer.Option(envvar="INGLENOOK_STORE", help="The store's folder.")
    ] = None,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A private, on-device memory that tailors a remote model's answers."""


app.command()(store_commands.init)
app.command()(store_commands.passphrase)
app.command()(record_commands.remember)
app.command()(record_commands.confirm)
app.command()(record_commands.search)
app.command("list")(record_commands.list_records)
app.command()(forgetting.forget)
app.command()(learning_commands.learn)
app.command()(learning_commands.profile)
app.command()(learning_commands.why)
app.command()(learning_commands.edit)
app.command()(asking.ask)
app.command()(asking.chat)
app.command()(privacy_commands.ledger)
app.command()(privacy_commands.redact)
app.command("import")(importing.import_file)
app.command()(documents.add_documents)
app.command()(importing.export)
app.command()(backup_commands.backup)
app.command()(backup_commands.restore)
app.command()(backup_commands.rotate_key)
app.command()(doctor.doctor)
app.command()(serving.serve)
app.command()(mcp_command.mcp)
app.command()(demo.demo)
app.add_typer(model_commands.app, name="models")
