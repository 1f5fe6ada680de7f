"""The passages that bear on a question, and how each is cited."""

import re
from pathlib import PureWindowsPath

from inglenook.errors import ModelMissingError
from inglenook.models import Models, load_reranker
from inglenook.recall import Index
from inglenook.recall.entries import searchable_text
from inglenook.recall.keywords import stems
from inglenook.records import Record, is_passage

_CANDIDATES = 8
_MOST = 3
_RELEVANT = -4.0  # the reranker's logit
_WITHIN_OF_BEST = 5.0
_QUESTION_CHARS = 300
_UNFIT_TO_SHOW = re.compile(r"[\s\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# A heading is anyone's text, and an app may show the answer as Markdown or HTML.
_INERT = str.maketrans("[]<>", "()‹›")


def passages_for(question: str, index: Index, models: Models) -> list[Record]:
    """The best first, and none if the documents have nothing to say."""
    if len(question) > 2 * _QUESTION_CHARS:
        question = f"{question[:_QUESTION_CHARS]} {question[-_QUESTION_CHARS:]}"
    hits = index.search(question, _CANDIDATES, ["document"])
    found = [hit.record for hit in hits if is_passage(hit.record)]
    texts = list(map(searchable_text, found))
    try:
        scores = load_reranker(models).score(question, texts) if found else []
    except ModelMissingError:
        asked = set(stems(question))
        shared = [len(asked.intersection(stems(text, None))) for text in texts]
        return [it for it, count in zip(found, shared, strict=True) if 2 * count > len(asked)][
            :_MOST
        ]
    least = max(_RELEVANT, max(scores, default=0) - _WITHIN_OF_BEST)
    ranked = sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0])
    return [record for score, record in ranked[:_MOST] if score >= least]


def source_of(passage: Record) -> str:
    """Such as "lease.pdf, page 3", or "boiler.md, Faults › Low pressure"."""
    metadata = passage.metadata
    place = f"page {metadata['page']}" if "page" in metadata else metadata.get("heading")
    name = PureWindowsPath(str(metadata["file"])).name  # it knows both kinds of slash
    source = f"{name}, {place}" if place else name
    return _UNFIT_TO_SHOW.sub(" ", source).translate(_INERT)
