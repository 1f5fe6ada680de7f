"""`python -m benchmarks NAME`."""

import argparse
import sys
from pathlib import Path

from benchmarks import (
    ablation,
    agent,
    choice,
    cost,
    cover,
    history,
    learning,
    recall,
    redaction,
    rewriting,
    speed,
    tailoring,
)
from benchmarks.parts import report_parts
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
        recall,
        speed,
        agent,
    )
}
IN_PARTS = {
    name: module.PARTS + module.ON_REQUEST
    for name, module in BENCHMARKS.items()
    if hasattr(module, "PARTS")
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
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[part for parts in IN_PARTS.values() for part in parts],
        metavar="PART",
        help="; ".join(f"of {name}: {', '.join(parts)}" for name, parts in IN_PARTS.items()),
    )
    arguments = vars(parser.parse_args())
    only = arguments.pop("only") or ()
    run = Run(**arguments)
    if strays := [part for part in only if part not in IN_PARTS.get(run.name, ())]:
        parser.error(f"`{run.name}` has no part `{strays[0]}`")
    try:
        if run.name in IN_PARTS:
            report_parts(run, only or BENCHMARKS[run.name].PARTS)
        else:
            run.report(BENCHMARKS[run.name].measure(run))
    except InglenookError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
