"""`python -m benchmarks.tradeoff DIR` adds the recordings and labels that are lacking.

It takes in the replies and marks that DIR holds, and writes there what is still to be done:
requests for writers, and then sheets for labellers. Run it again after each.
"""

import argparse
import shutil
import sys
from pathlib import Path

from benchmarks.run import Run
from benchmarks.tradeoff import recordings, writing
from benchmarks.tradeoff.labels import Labels
from benchmarks.tradeoff.people import DATA
from benchmarks.tradeoff.sheets import read_marks, write_sheets
from inglenook import InglenookError

_ENTRIES_PER_SHEET = 1500


def advance(folder: Path) -> str:
    """Says what is to be done next."""
    requests = writing.all_requests(Run("tradeoff", DATA, folder, quick=False, resume=True))
    known, labels = recordings.load(), Labels()
    known |= {each.gist: each for each in writing.replies_in(folder, requests)}
    recordings.save(known)
    for sheet in sorted(folder.glob("*sheet*.txt")):
        if (marks := sheet.with_suffix(".marks")).exists():
            labels.add(read_marks(sheet, marks))

    if unrecorded := [each for each in requests if each.gist not in known]:
        shutil.copy(DATA / "writing.md", folder)
        count = writing.hand_out(unrecorded, folder)
        return f"{len(unrecorded)} requests, for {count} separate writers: see writing.md."
    recommended = ((each.pair, text) for each in known.values() for text in each.recommendations)
    if unlabelled := labels.lacking(recommended):
        shutil.copy(DATA / "labelling.md", folder)
        marked = len(list(folder.glob("sheet-*.marks")))
        numbers = range(marked + 1, marked + 2 + len(unlabelled) // _ENTRIES_PER_SHEET)
        write_sheets(unlabelled, [folder / f"sheet-{number}.txt" for number in numbers])
        return f"{len(unlabelled)} recommendations to label: see labelling.md."
    return "Every request has a recording, and every recommendation a label."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tradeoff", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new one for each change")
    try:
        print(advance(parser.parse_args().folder))
    except InglenookError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
