"""`python -m benchmarks NAME`."""

import argparse
import sys
from pathlib import Path

from benchmarks import (
    ablation,
    choice,
    cost,
    cover,
    history,
    learning,
    redaction,
    rewriting,
    tailoring,
)
from benchmarks.run import Run
from inglenook import InglenookError

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        tailoring,
        ablation,
        cost,
        choice,
        cover,
        rewriting,
        redaction,
        learning,
        history,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        epilog="\n".join(f"{name:10} {module.__doc__}" for name, module in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the data sets")
    parser.add_argument("--out", type=Path, default=Path("results"), help="where results go")
    parser.add_argument("--quick", action="store_true", help="a few items, to see that it runs")
    parser.add_argument("--resume", action="store_true", help="keep the items already in --out")
    parts = learning.PARTS + learning.ON_REQUEST
    parser.add_argument(
        "--only", nargs="+", choices=parts, metavar="PART", help=f"of learning: {', '.join(parts)}"
    )
    arguments = vars(parser.parse_args())
    only = arguments.pop("only")
    run = Run(**arguments)
    if only and run.name != "learning":
        parser.error("only `learning` has parts")
    try:
        if run.name == "learning":
            learning.report(run, only or learning.PARTS)
        else:
            run.report(BENCHMARKS[run.name].measure(run))
    except InglenookError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
