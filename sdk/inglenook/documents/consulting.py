"""The passages that bear on a question, and how each is cited."""

import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from inglenook.documents.reading import FORMATS
from inglenook.errors import ModelMissingError
from inglenook.models import Models, load_reranker
from inglenook.recall import Index
from inglenook.recall.entries import searchable_text
from inglenook.recall.keywords import stems
from inglenook.records import Record, is_passage
from inglenook.vault.files import Files

_CANDIDATES, _SEARCHED_FOR_A_FILE = 8, 200
_MOST = 3
_RELEVANT = -4.0  # the reranker's logit
_WITHIN_OF_BEST = 5.0
_QUESTION_CHARS = 300
_UNFIT_TO_SHOW = re.compile(r"[\s\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# A heading is anyone's text, and an app may show the answer as Markdown or HTML.
_INERT = str.maketrans("[]<>", "()‹›")


def passages_for(question: str, files: Files, index: Index, models: Models) -> list[Record]:
    """The best first, and none if the documents have nothing to say."""
    if len(question) > 2 * _QUESTION_CHARS:
        question = f"{question[:_QUESTION_CHARS]} {question[-_QUESTION_CHARS:]}"
    named = _files_named(question, files)
    hits = index.search(question, _SEARCHED_FOR_A_FILE if named else _CANDIDATES, ["document"])
    found = [hit.record for hit in hits if is_passage(hit.record)]
    if not named:
        return _relevant(question, found, models)
    # "Summarise lease.pdf" shares no word with it, and is best served by its opening.
    own = [each for each in found if each.metadata["file"] in named]
    openings = [each for name in named for each in files.passages(Path(name))[:_MOST]]
    best = _relevant(question, own[:_CANDIDATES], models)
    return list(dict.fromkeys([*best, *openings]))[:_MOST]


def _files_named(question: str, files: Files) -> list[str]:
    asked = question.casefold()
    return [
        name
        for suffix in FORMATS
        if suffix in asked
        for name in files.names(suffix)
        if (own := _name(name).casefold()) in asked
        and re.search(rf"(?<![\w.-]){re.escape(own)}\b", asked)
    ][:_MOST]


def _relevant(question: str, passages: Sequence[Record], models: Models) -> list[Record]:
    """A question may go by the file, as "my lease" does, so its name is read with each."""
    texts = [f"{_title(each)}: {searchable_text(each)}" for each in passages]
    try:
        scores = load_reranker(models).score(question, texts) if texts else []
    except ModelMissingError:
        asked = set(stems(question))
        return [
            passage
            for passage, text in zip(passages, texts, strict=True)
            if 2 * len(asked.intersection(stems(text, None))) > len(asked)
        ][:_MOST]
    least = max(_RELEVANT, max(scores, default=0) - _WITHIN_OF_BEST)
    ranked = sorted(zip(scores, passages, strict=True), key=lambda pair: -pair[0])
    return [record for score, record in ranked[:_MOST] if score >= least]


def _name(file: object) -> str:
    return PureWindowsPath(str(file)).name  # it knows both kinds of slash


def _title(passage: Record) -> str:
    return re.sub(r"\.\w+$|[_-]", " ", _name(passage.metadata["file"])).strip()


def source_of(passage: Record) -> str:
    """Such as "lease.pdf, page 3", or "boiler.md, Faults › Low pressure"."""
    metadata = passage.metadata
    place = f"page {metadata['page']}" if "page" in metadata else metadata.get("heading")
    name = _name(metadata["file"])
    source = f"{name}, {place}" if place else name
    return _UNFIT_TO_SHOW.sub(" ", source).translate(_INERT)
