"""From a panel's answers to its points: utility, leakage and cost for each setting."""

from collections.abc import Callable, Sequence
from statistics import fmean, median

from benchmarks.run import Item, Share
from benchmarks.tradeoff.leakage import Sent, guessed_in_group, leakage_of, preferences_told
from benchmarks.tradeoff.modes import PLAIN, Setting
from benchmarks.tradeoff.people import pairs

Labeller = Callable[[str, str], str | None]
"""From a pair's id and a recommendation, its label."""

_TIMES = ("seconds", "device_seconds", "server_seconds")
_TOKENS = ("tokens_sent", "tokens_received")


def point(panel: str, setting: Setting, answers: Sequence[Item], label: Labeller) -> Item:
    """`utility` and `leakage` are in percent. A request that tells less than the bare question
    leaks nothing above it, so `leakage` stops at 0; `measures` keep their signs.
    """
    sent = _sent(setting, answers)
    measures = leakage_of(sent, _sent(PLAIN, answers)) | preferences_told(sent)
    if setting.mode == "cover":
        measures |= guessed_in_group(sent)
    fits, linking = share_that("fits", setting, answers, label), measures["linking_one"]
    return {
        "panel": panel,
        "mode": setting.mode,
        "k": setting.k,
        "tau": setting.tau,
        "n": len(answers),
        "utility": fits.percent,
        "utility_interval": [fits.low, fits.high],
        "leakage": max(0.0, linking.above),
        "leakage_interval": [max(0.0, linking.low), max(0.0, linking.high)],
        "violates": share_that("violates", setting, answers, label),
        "measures": measures,
        "cost": _cost([each[str(setting)] for each in answers]),
    }


def share_that(outcome: str, setting: Setting, answers: Sequence[Item], label: Labeller) -> Share:
    return Share.of(
        label(each["id"], each[str(setting)]["recommendation"]) == outcome for each in answers
    )


def setting_of(point: Item) -> Setting:
    return Setting(point["mode"], point["k"], point["tau"])


def _sent(setting: Setting, answers: Sequence[Item]) -> Sent:
    return {pairs()[each["id"]]: each[str(setting)]["bodies"] for each in answers}


def _cost(answers: Sequence[Item]) -> Item:
    """Per answer: times are medians, and counts are means."""

    def taken(names: Sequence[str], average: Callable[..., float], digits: int | None) -> Item:
        known = (name for name in names if all(name in each for each in answers))
        return {name: round(average(each[name] for each in answers), digits) for name in known}

    requests = round(fmean(len(each["bodies"]) for each in answers), 1)
    return taken(_TIMES, median, 2) | taken(_TOKENS, fmean, None) | {"requests": requests}
