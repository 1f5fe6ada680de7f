"""Names and identifiers missed, other words masked, and speed, beside Presidio."""

import json
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from benchmarks import datasets, presidio
from benchmarks.labelled import LabelledText, read_conll, read_presidio
from benchmarks.leaks import leak_figures, score
from benchmarks.replay import WITHOUT_LANGUAGE_MODEL, throwaway_memory
from benchmarks.run import Item, Rows, Run, Share
from benchmarks.server import CapturingServer
from inglenook import Assistant
from inglenook.detect.spans import Span
from inglenook.privacy.redaction import Redactor

Detector = Callable[[str], Sequence[Span]]

_QUICK_TEXTS = 10
_WARM_UP = "Write to Odile Marchetti in Aosta at odile@example.org or +44 20 7946 0000."


@dataclass(frozen=True)
class Mean:
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        mean, error = statistics.fmean(values), statistics.pstdev(values) / len(values) ** 0.5
        return cls(*(round(mean + side * 1.96 * error, 1) for side in (0, -1, 1)))

    def __str__(self) -> str:
        return f"{self.value} ({self.low}–{self.high})"


def measure(run: Run) -> Rows:
    sets = {
        "synthetic": read_presidio(run.data / "pii" / "presidio_synth.json"),
        "WNUT": read_conll(run.data / "pii" / "wnut17_dev.conll"),
    }
    questions = datasets.drafts(run)
    detectors = _detectors()
    rows = {}
    for name, texts in sets.items():
        written = texts[:_QUICK_TEXTS] if run.quick else texts
        for case, cased in (("as written", written), ("lower-cased", [t.lower() for t in written])):
            items = [{"id": number, "text": text} for number, text in enumerate(cased)]
            for label, detector in detectors.items():
                part = f"{name}, {case}: {label}"
                results = run.each(f"{name} {case} {label}", items, partial(_detect, detector))
                rows[part] = _figures(results)
    return {**rows, "questions: standard": _unchanged(run, questions)}


def _detectors() -> dict[str, Detector]:
    detectors = {
        level: Redactor(WITHOUT_LANGUAGE_MODEL, level=level).spans
        for level in ("strict", "standard")
    }
    if presidio.is_installed():
        detectors["Presidio"] = presidio.load_presidio(organisations=False)
        detectors["Presidio with organisations"] = presidio.load_presidio(organisations=True)
    else:
        print(
            "Presidio or en_core_web_lg is not installed, so Inglenook is measured alone. "
            "docs/benchmarks.md says how to add them.",
            file=sys.stderr,
        )
    for detector in detectors.values():
        detector(_WARM_UP)
    return detectors


def _detect(detector: Detector, item: Item) -> Item:
    labelled: LabelledText = item["text"]
    started = time.perf_counter()
    masks = detector(labelled.text)
    return {"ms": 1000 * (time.perf_counter() - started), **score(labelled, masks)}


def _figures(results: list[Item]) -> dict[str, object]:
    # The rules were written with the even-numbered texts in view, counting from 0.
    unseen = leak_figures(results[1::2])
    return {
        **leak_figures(results),
        **{f"odd: {name}": unseen[name] for name in ("missed", "other words") if name in unseen},
        "ms a text": Mean.of([result["ms"] for result in results]),
    }


def _unchanged(run: Run, questions: list[Item]) -> dict[str, object]:
    with throwaway_memory() as memory, CapturingServer(lambda request: 404) as server:
        remote = server.remote()

        def preview(item: Item) -> Item:
            body = Assistant(memory, remote, redaction="standard").preview(item["question"]).body
            sent = json.loads(body)["messages"][-1]["content"] if body else ""
            return {"unchanged": item["question"] in sent}

        results = run.each("questions", questions, preview)
    return {"unchanged": Share.of(result["unchanged"] for result in results)}
