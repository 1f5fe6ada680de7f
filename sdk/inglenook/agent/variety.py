"""The option least like those that were chosen, so that an assistant does not only echo."""

from collections.abc import Sequence
from threading import Event

from inglenook.models import Models, load_embedder
from inglenook.tailor.judge import Judge
from inglenook.tailor.selection import Candidate

_BEYOND_DOUBT = 0.15  # nobody asked for it, so the bar is far higher than a veto's
_MAX_CHARS = 400


def something_different(
    candidates: Sequence[Candidate], chosen: Sequence[str], models: Models, cancel: Event | None
) -> str | None:
    findings = candidates[0].findings
    limits = Judge([each.concern for each in findings if each.record.hard_limit], cancel)

    def is_clear(candidate: Candidate) -> bool:
        if any(each.objects for each in candidate.findings):
            return False
        pooled = [each for each in candidate.findings if each.record.hard_limit]
        # Reassuring tags must not excuse the text.
        by_text = limits.findings(candidate.text)
        return all(each.violates < _BEYOND_DOUBT for each in [*pooled, *by_text])

    clear = [each.text for each in candidates if each.text not in chosen and is_clear(each)]
    if not (clear and chosen):
        return None
    texts = [text[:_MAX_CHARS] for text in [*clear, *chosen]]
    vectors = load_embedder(models).embed(texts, query=False)
    likeness = (vectors[: len(clear)] @ vectors[len(clear) :].T).max(axis=1)
    return clear[int(likeness.argmin())]
