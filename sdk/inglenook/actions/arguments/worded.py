"""Giving the request's own words to the fields that take a string."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.addresses import parts_of
from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.people import points_at_memory
from inglenook.actions.arguments.phrases import GENERIC, phrases, stretches, trimmed
from inglenook.actions.arguments.proposing import Proposal
from inglenook.actions.arguments.suiting import QUERY, fit_of_lead, fit_of_sort
from inglenook.actions.arguments.typed import naming, role_fit
from inglenook.models import Reranker
from inglenook.progress import checkpoint
from inglenook.recall.keywords import stems

_ENOUGH = 1.5
_CLEAR_LEAD = 0.6
_MOST_PIECES = 40
_MOST_WEIGHED = 200
# The reranker's logit for "color" and "blue" is well above that for unrelated words.
_UNRELATED, _PER_POINT, _MOST_POINTS = -9.5, 2.5, 1.6
_SEARCH = re.compile(r"\b(?:query|q)\Z")
_A_WORK = re.compile(r"(?i)\b(?:film|movie|show|book|song|album|track|game)\b")  # has a name
_SHAPED = ("path", "code", "address", "email", "phone", "url")
_LISTED = re.compile(r",? (?:and|or|&) (?:an? |some |the )?|, (?:an? |some )?")
_REGION = re.compile(r", (?:[A-Z]{2}\b|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=\Z|[.,?!]| [a-z]))")


class Strings:
    """Fills the best pair of a field and a stretch, cuts what is left anew, and so on."""

    def __init__(
        self, form: Form, passage: Passage, proposal: Proposal, reranker: Reranker
    ) -> None:
        self._form = form
        self._passage = passage
        self._proposal = proposal
        self._reranker = reranker
        self._kinship: dict[tuple[str, str], float] = {}
        self._shaped = [each for each in passage.typed if each.sort in _SHAPED]
        self._timed = [each for each in passage.typed if self._is_a_time_or_an_amount(each)]

    def fill(self) -> bool:
        """Whether it is sure: no choice was close, and no words are left for an open field."""
        form, is_sure = self._form, True
        _fill_addresses(form, self._passage)
        while fields := [it for it in form.open(*WORDED) if not self._is_left_to_memory(it)]:
            checkpoint()
            pieces = self._pieces()
            scored = [
                (score, field, mention)
                for field in fields
                for mention in self._candidates(field, pieces)
                if (score := self._fit(field, mention)) is not None and score >= _ENOUGH
            ]
            if not scored:
                left = (set(stems(self._passage.said(each))) for each in pieces)
                return is_sure and all(each <= form.pointers | GENERIC for each in left)
            _, field, best = max(scored, key=lambda each: each[0])
            if (
                field.sort == "text" or best.sort == "stretch"
            ):  # it takes what is left, so the others go first
                others = [it for it in scored if it[1].sort != "text" and it[1] != field]
                others = [each for each in others if each[2][:2] != best[:2]]
                others = [it for it in others if it[0] >= _ENOUGH + 0.3 or it[1].is_required]
                _, field, best = max(others or scored, key=lambda each: each[0])
            close = sorted(
                score for score, it, at in scored if (it == field) != (at[:2] == best[:2])
            )
            own = max(score for score, it, at in scored if it == field)
            is_sure &= not close or own - close[-1] >= _CLEAR_LEAD
            for item in _items(best, pieces, self._passage) if field.is_list else [best]:
                _take(form, field, item, self._passage)
        return is_sure

    def _is_left_to_memory(self, field: Field) -> bool:
        pointer = rf"(?i)\bmy (?:usual|favou?rite|regular|preferred) {re.escape(field.name)}\b"
        return bool(re.search(rf"{pointer}(?!,? (?:is|to|(?-i:[A-Z])))", self._passage.text))

    def _pieces(self) -> list[Mention]:
        """What is not yet used up."""
        used = [*self._form.spent, *self._shaped, *self._timed]
        shaped = [each for each in self._shaped if not each.overlaps(self._form.spent)]
        return [*shaped, *phrases(self._passage, used, self._form.pointers)][:_MOST_PIECES]

    def _is_a_time_or_an_amount(self, mention: Mention) -> bool:
        """The Winter of a title is neither."""
        if mention.sort == "period" and re.search(r". [A-Z]\w+ \Z", self._passage.before(mention)):
            return False
        return mention.sort in ("date", "time", "period", "soon") or bool(mention.measure)

    def _proposed(self, field: Field) -> Mention | None:
        """A model that finds nothing tends to copy the whole request."""
        span, passage = self._proposal.spans.get(field), self._passage
        if span and re.match(
            r"(?i)(?:i|we|my|usual|what|how|can|could|please)\b", passage.said(span)
        ):
            return None
        if not span or (span.end - span.start > 0.8 * len(passage.text) and " " in passage.text):
            return None
        return trimmed(passage, span, [*self._form.spent, *self._timed * (field.sort != "text")])

    def _candidates(self, field: Field, pieces: list[Mention]) -> Iterator[Mention]:
        passage, spent = self._passage, self._form.spent
        found = [it for it in passage.standard_names if it.sort in (field.sort, field.address_part)]
        figures = [it for it in passage.typed if it.sort == "number" and not it.measure]
        found += [it for it in figures if field.sort == "code" or naming(field, it, passage) == 2]
        found += pieces
        is_free = field.sort == "text" or _SEARCH.search(field.name)
        if field.is_required and is_free and not _A_WORK.search(field.description):
            runs = list(stretches(passage, spent, self._form.pointers))
            parts = ("phrase",) if field.sort == "text" else ("phrase", "name")
            found = [it for it in found if it.sort not in parts or not it.overlaps(runs)] + runs
        if field.sort == "other" and not (QUERY.search(field.name) or field.is_list):
            for piece in (each for each in pieces if each.sort == "phrase"):
                if (space := passage.said(piece).find(" ")) > 0:  # the "navy" of "navy shirts"
                    found.append(Mention(piece.start, piece.start + space, "modifier"))
        found += filter(None, [self._proposed(field)])
        seen = set()
        for mention in found:
            if mention[:2] not in seen and not mention.overlaps(spent):
                seen.add(mention[:2])
                yield mention

    def _fit(self, field: Field, mention: Mention) -> float | None:
        form, passage = self._form, self._passage
        own = set(stems(passage.said(mention)))
        is_plain = mention.sort in ("phrase", "proposed", "modifier", "stretch")
        if points_at_memory(mention, passage) or (is_plain and own <= form.pointers | GENERIC):
            return None
        if (field.role == "without") != passage.is_negated(mention) and field.sort != "text":
            return None
        base = fit_of_sort(field, mention, passage)
        if base is None or form.written(field, mention, passage) is None:
            return None
        kinship = self._kinship_of(field, mention) if field.sort == "other" else 0
        if mention.sort == "name" and " " in passage.said(mention):
            kinship *= kinship >= 1  # a long name is a little like anything
        if mention.sort == "modifier":
            is_proposed = self._proposal.spans.get(field, ())[:2] == mention[:2]
            return 2.5 + kinship if kinship >= 1 or is_proposed else None
        return sum(
            [
                base + 0.5 * field.is_required + kinship,
                max(naming(field, mention, passage), bool(own & field.words)),
                fit_of_lead(field, mention, passage),
                1.5 if field.role == "without" else role_fit(field, mention, passage),
                0.5
                * (
                    mention.sort == "name"
                    and field.sort == "other"
                    and form.open(*WORDED) == [field]
                ),
                0.6 * (mention.sort == "stretch"),
                self._vote(field, mention),
            ]
        )

    def _vote(self, field: Field, mention: Mention) -> float:
        proposed = self._proposed(field)
        if proposed and mention.overlaps([proposed]):
            # One that it gives to several fields is mostly there for want of a null.
            rivals = sum(proposed.overlaps([it]) for it in self._proposal.spans.values())
            return (1.3 if mention[:2] == proposed[:2] else 1.0) / rivals
        return -0.3 if field in self._proposal.declined else 0

    def _kinship_of(self, field: Field, mention: Mention) -> float:
        """Whether it is a thing of the kind that the field names."""
        pair = (field.name.removesuffix(" name"), self._passage.said(mention))
        if pair not in self._kinship and len(self._kinship) < _MOST_WEIGHED:
            [logit] = self._reranker.score(pair[0], [pair[1]])
            self._kinship[pair] = min(max(0, (logit - _UNRELATED) / _PER_POINT), _MOST_POINTS)
        return self._kinship.get(pair, 0)


def _take(form: Form, field: Field, mention: Mention, passage: Passage) -> None:
    said = passage.said(mention)
    if (halves := form.halves_with(field)) and " " in said:
        middle = mention.start + said.index(" ")
        form.take(halves[0], mention._replace(end=middle), passage)
        form.take(halves[1], mention._replace(start=middle + 1), passage)
        return
    region = _REGION.match(passage.text, mention.end)
    has_parts = any(each.address_part in ("state", "country") for each in form.fields)
    if region and field.sort == "place" and not (field.address_part or has_parts or field.is_list):
        mention = mention._replace(end=region.end())
    if said.endswith("'s") and field.sort == "person":
        mention = mention._replace(end=mention.end - 2)
    form.take(field, mention, passage)


def _items(mention: Mention, pieces: list[Mention], passage: Passage) -> list[Mention]:
    """The pieces that stand in one list with it."""
    runs: list[list[Mention]] = []
    for piece in sorted(pieces, key=lambda each: each.start):
        previous = runs[-1][-1] if runs else None
        gap = passage.text[previous.end : piece.start] if previous else ""
        if previous and _LISTED.fullmatch(gap):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [it for run in runs if mention.overlaps(run) for it in run] or [mention]


def _fill_addresses(form: Form, passage: Passage) -> None:
    """Where a schema wants an address in parts."""
    for address in (each for each in passage.typed if each.sort == "address"):
        streets = [
            each
            for each in form.open()
            if each.address_part == "street" or ("address" in each.name and each.sort == "place")
        ]
        if not streets:
            continue
        street = max(streets, key=lambda each: role_fit(each, address, passage))
        siblings = [
            each
            for each in form.open()
            if each.path[:-1] == street.path[:-1] and each.address_part and each != street
        ]
        if siblings:
            parts = parts_of(passage.said(address))
            for field in (street, *siblings):
                if value := parts.get(field.address_part or "street"):
                    form.put(field, value)
            form.spent.append(address)
