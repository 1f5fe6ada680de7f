"""`python -m benchmarks NAME`."""

import argparse
import sys
from pathlib import Path

from benchmarks import ablation, choice, cost, cover, redaction, rewriting, tailoring
from benchmarks.run import Run
from inglenook import InglenookError

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module
    for module in (tailoring, ablation, cost, choice, cover, rewriting, redaction)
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
    arguments = parser.parse_args()
    run = Run(**vars(arguments))
    try:
        run.report(BENCHMARKS[arguments.name].measure(run))
    except InglenookError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
