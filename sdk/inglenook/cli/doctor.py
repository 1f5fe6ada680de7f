"""`inglenook doctor`: checks the store, the keychain and the models."""

from pathlib import Path
from typing import Annotated

import typer

from inglenook.cli.options import AsJson, Store, open_memory
from inglenook.cli.output import print_json, print_table, progress_bars
from inglenook.errors import InglenookError
from inglenook.models import Models
from inglenook.progress import Pace


def doctor(
    store: Store = None,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="First make the indexes and summaries anew.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check the store, the keychain and the models."""
    from inglenook.cli import findings  # loads SQLCipher, which --help need not

    found = []
    try:
        with open_memory(store) as memory:
            found.append(findings.on_pages(memory._vault))  # nothing is rebuilt on damaged ones
            if rebuild:
                with progress_bars() as progress:
                    memory._upkeep.rebuild(Pace(progress))
            found += findings.on_index(memory._vault)
    except InglenookError as error:
        found.append(findings.on_failure(error))
    found += [*findings.on_keys(Path(str(store))), *findings.on_models(Models())]
    if as_json:
        print_json(found)
    else:
        print_table(("part", "state", "detail"), [(f.part, f.state, f.detail) for f in found])
    if any(each.state == "problem" for each in found):
        raise typer.Exit(1)
