"""Utility against leakage for each mode, from recorded replies and from a live server."""

import sys
from importlib.util import find_spec

from benchmarks.run import Item, Run, print_table
from benchmarks.tradeoff import attributes, judge, live, recorded, tables
from benchmarks.tradeoff.flags import add_flags, take_flags
from benchmarks.tradeoff.labels import Labels
from benchmarks.tradeoff.live import Live
from benchmarks.tradeoff.modes import RECORDED
from benchmarks.tradeoff.points import point, setting_of, share_that
from benchmarks.tradeoff.sheets import write_sheets

__all__ = ["add_flags", "report", "take_flags"]

_GAINS = "percent: points above the bare question (95% interval)"
_TITLES = {
    "measures": f"Leakage, in {_GAINS}",
    "attributes": f"Attributes guessed on SynthPAI, in {_GAINS}",
    "cost": "Per answer. Device and server seconds are processor time; recorded tokens are bytes/4",
}


def report(run: Run, live_panel: Live | None) -> None:
    if not (find_spec("matplotlib") and find_spec("sklearn")):
        sys.exit('error: `tradeoff` needs the extra `bench`: run `pip install ".[bench]"`.')
    from benchmarks.tradeoff.chart import draw

    notes: list[str] = []
    points, about_live = _recorded_points(run, notes), None
    if live_panel:
        live_points, about_live = _live_points(run, live_panel, notes)
        points += live_points
    else:
        notes.append("The live panel was not run: it needs --server and --model.")

    chart = run.out / "tradeoff.png"
    draw(points, about_live, chart)
    for key, title in _TITLES.items():
        if rows := tables.detail(points, key):
            print(f"\n{title}:")
            print_table(rows)
    print("\nUtility and leakage:")
    run.report(tables.headline(points), points=points, live=about_live, notes=notes)
    print(f"The chart is {chart}.", *notes, sep="\n")


def _recorded_points(run: Run, notes: list[str]) -> list[Item]:
    answers, labels = recorded.answers(run), Labels()
    points = [point("recorded", setting, answers, labels.of) for setting in RECORDED]
    if not (path := attributes.path_in(run)).exists():
        notes.append(f"Attribute inference was not run: there is no {path}. See --data.")
        return points
    inferred = attributes.inferred(run)
    return [each | {"attributes": inferred[str(setting_of(each))]} for each in points]


def _live_points(run: Run, panel: Live, notes: list[str]) -> tuple[list[Item], Item]:
    """The judge scores the answers, unless all of them have been labelled like the recordings."""
    agreement = judge.agreement(run, panel.judge)
    answers, labels = live.answers(run, panel), Labels()
    recommended = [
        (each["id"], each[str(setting)]["recommendation"])
        for each in answers
        for setting in panel.settings
    ]
    verdicts = judge.verdicts(run, "verdicts", panel.judge, recommended)

    def judged(pair: str, text: str) -> str:
        return verdicts[pair, text]

    if unlabelled := labels.lacking(recommended):
        write_sheets(unlabelled, [sheet := run.out / "live-sheet.txt"])
        notes.append(f"Live utility is the judge's. To label the answers instead, see {sheet}.")
    if agreement["agreement"].low <= agreement["chance"]:
        notes.append("The judge is not clearly better than chance, so its scores say little.")
    if not panel.server.may_continue:
        notes.append("`steer` was not run: this provider does not continue a partial answer.")
    points = [
        point("live", setting, answers, judged if unlabelled else labels.of)
        | {"judged": share_that("fits", setting, answers, judged)}
        | {"judge_agreement": agreement["agreement"]}
        for setting in panel.settings
    ]
    return points, panel.described() | {
        "utility_from": "judge" if unlabelled else "labels",
        "judge": agreement,
    }
