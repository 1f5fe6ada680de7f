"""Values from remembered statements. A statement must be about the field, not merely hold a value."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from inglenook.actions.arguments import choices, typed
from inglenook.actions.arguments.fields import MOMENTS, SHAPED, Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.phrases import phrases
from inglenook.actions.tools import spoken
from inglenook.detect.words import WORD
from inglenook.models import Models, load_reranker
from inglenook.recall.keywords import stems
from inglenook.records import Record
from inglenook.tailor.slots.terms import KIN
from inglenook.tailor.style.prose import any_of

# The reranker's logit for a statement that answers "what is my …?" in other words.
_ANSWERS = -8.0
_IS = re.compile(
    r"(?i)\A(?:(?:my|our|the) |\w+'s )(?P<what>[\w' -]{1,60}?)(?: (?:is|are)|:) (?:called |named )?(?P<value>.+?)[.!]?\Z"
)
_HABIT = any_of(
    r"always|usually|normally|typically|prefer\w*|default|only|never|like|favou?rite|every|budget|need|keep|am|i'm"
)
_QUALIFIERS = frozenset(
    stems(
        """favourite favorite preferred usual default main primary current new regular personal home own
    go-to name number id code account size type address level setting membership standard""",
        None,
    )
)
_OF_STATING = frozenset(
    stems(
        """always usually normally prefer like love want take use get go please choose pick order need
    really strict strictly eat drink wear travel fly sit set keep make everywhere everything
    possible whenever class much better hate stand avoid allergic give thing""",
        None,
    )
)
_KIN = re.compile(KIN)
_WORK = any_of("work|office|business")


class Statements:
    def __init__(self, form: Form, request: Passage, models: Models) -> None:
        self._form = form
        self._request = request
        self._models = models
        self._topic = {*stems(request.setting, None), *request.stems} - _OF_STATING

    def values(
        self, field: Field, said: Iterable[tuple[str, Record]]
    ) -> Iterator[tuple[Any, Record]]:
        """The latest first."""
        refused = {option for each, option in self._form.ruled_out if each == field}
        clauses = list(said)
        if field.sort in ("email", "phone"):  # one for work is taken when work is meant, else last
            for_work = bool(_WORK.search(f"{field.name} {self._request.text}"))
            clauses.sort(key=lambda each: bool(_WORK.search(each[0])) != for_work)
        for clause, record in clauses:
            passage = Passage(clause, record.at, self._request.setting)
            if field.sort == "choice":
                found: Iterable[Any] = self._options(field, passage, refused)
            elif field.sort == "flag":
                found = self._flags(field, passage)
            else:
                mentions = (
                    self._typed(field, passage)
                    if field.sort in typed.SORTS
                    else self._worded(field, passage)
                )
                found = (self._form.written(field, each, passage) for each in mentions)
            yield from ((value, record) for value in found if value is not None)

    def _options(self, field: Field, passage: Passage, refused: set[str]) -> Iterator[str]:
        named = choices.named_options(field, passage)
        wanted = []
        for mention in named:
            if not self._is_about(field, mention, named, passage):
                continue
            if choices.is_wanted(field, mention, passage):
                wanted.append(mention.value)
            elif mention.sort != "lack":
                refused.add(mention.value)
        wanted = [each for each in dict.fromkeys(wanted) if each not in refused]
        if field.is_list or len(wanted) == 1:
            yield from wanted
        elif named and not wanted and (left := choices.the_one_left(field, refused)):
            yield left

    def _is_about(
        self, field: Field, mention: Mention, named: list[Mention], passage: Passage
    ) -> bool:
        """Liking dark chocolate says nothing of a theme."""
        rest = {each for word, each in passage.words if each and not word.overlaps(named)}
        rest -= _OF_STATING | _QUALIFIERS
        if _KIN.fullmatch(spoken(mention.value)):  # having a dog does not make this about the dog
            return any(
                name in self._request.text for name in re.findall(r"(?<= )[A-Z]\w+", passage.text)
            )
        if rest & (field.words | field.hints | self._topic):
            return True
        following = passage.stems_after(mention, 1)
        if (
            following
            and following[0] in rest
            and following[0] not in ("mode", "system", "unit", "option", "food", "meal")
        ):
            return self._answers(field, passage, -4)
        is_ordinary = spoken(mention.value) in (
            "small",
            "medium",
            "large",
            "low",
            "high",
            "first",
            "business",
            "standard",
            "home",
            "work",
            "phone",
            "email",
        )
        if not rest or all(map(_KIN.fullmatch, rest)):
            return True
        return (
            self._answers(field, passage)
            if is_ordinary
            else bool(
                _HABIT.search(passage.text)
                or mention.sort == "lack"
                or self._answers(field, passage)
            )
        )

    def _flags(self, field: Field, passage: Passage) -> Iterator[bool]:
        stated = list(choices.stated_flags(field, self._form, passage))
        named = [word for word, _ in stated]
        # What would do harm is switched on only by the request.
        if stated and not re.search(
            "overwrite|force|delete|confirm|agree|accept|consent", field.name
        ):
            if self._is_about(field, named[0]._replace(value=field.name), named, passage):
                yield stated[-1][1]

    def _typed(self, field: Field, passage: Passage) -> Iterator[Mention]:
        fits = [
            (score, it)
            for it in passage.typed
            if (score := typed.fit(field, it, passage)) is not None
            and score > 0
            and not (passage.is_negated(it) and field.role != "max")
        ]
        if not fits:
            return
        score, best = max(fits, key=lambda each: each[0])
        score -= 0.6 * field.is_required
        is_named = self._names(field, passage)
        if field.sort in SHAPED:
            if field.sort != "url" or is_named or self._is_asked_for(passage):
                yield best
        elif field.sort in MOMENTS:
            is_usual = (
                field.sort == "time"
                and _HABIT.search(passage.text)
                and (passage.stems & self._topic - field.words or "usual" in self._request.stems)
            )
            if (
                is_usual
                or self._is_asked_for(passage)
                or (is_named and field.words - {"date", "time", "start", "end", "day"})
            ):
                yield best
        elif is_named and self._has_no_other_topic(field, passage, best):
            yield best
        elif field.measure and (best.measure or score >= 1.5 or field.measure.dimension == "money"):
            is_bodily = field.measure.dimension in ("weight", "age") or (
                "height" in field.name and bool(field.measure.size)
            )
            is_topical = passage.stems & self._topic - {
                *map(stem, WORD.findall(passage.said(best)))
            }
            if (is_bodily and self._answers(field, passage)) or (
                _HABIT.search(passage.text) and (is_topical or self._answers(field, passage))
            ):
                if field.name != "amount":
                    yield best

    def _has_no_other_topic(self, field: Field, passage: Passage, value: Mention) -> bool:
        """A shoe size is no size for a shirt, and having 3 children books no tickets for them."""
        if re.match(r"(?i)(?:i|we)(?: have|'ve got)\b", passage.text) and _KIN.search(field.name):
            return False
        told = _IS.match(passage.text)
        rest = {*stems(told["what"] if told else "")} - field.words - field.hints - _QUALIFIERS
        return (
            all(each in self._topic or _KIN.fullmatch(each) for each in rest)
            or len(field.words) > 1
        )

    def _worded(self, field: Field, passage: Passage) -> Iterator[Mention]:
        told = _IS.match(passage.text)
        is_free = field.sort == "text" or (
            re.search(r"\b(?:query|q|search|topic|name)\Z", field.name)
            and not field.words - {"queri", "search", "topic"}
        )
        is_asked_for = self._is_asked_for(passage) and (
            (field.is_required and field.sort != "text") or self._names(field, passage)
        )
        standard = [
            it
            for it in passage.standard_names
            if it.sort == field.sort and not passage.is_negated(it)
        ]
        if field.sort in ("currency", "language"):
            if field.role == "to" and field.sort == "currency" and not is_asked_for:
                return
            if (
                len(standard) == 1
                and not re.search(r"(?i)\b(?:learn|study)", passage.text)
                and (
                    field.sort == "currency"
                    or self._names(field, passage)
                    or re.search(r"(?i)\b(?:in|speak) \Z", passage.before(standard[0]))
                )
            ):
                yield from standard
                return
        pieces = [it for it in passage.typed if it.sort in ("code", "path")]
        pieces += phrases(passage, pieces, field.words | _OF_STATING)
        if field.role == "without":
            is_allergy = re.search(r"(?i)allerg|intoleran|can(?:'t|not) eat", passage.text)
            is_for_food = re.search(
                r"(?i)allerg|ingredient|food|diet|intoleran", f"{field.name} {field.description}"
            )
            if is_for_food and (
                is_allergy or ("allerg" not in field.name and "eat" in passage.text.split())
            ):
                yield from (
                    it._replace(
                        end=it.start
                        + len(re.sub(r" allerg\w+| intoleran\w+", "", passage.said(it)))
                    )
                    for it in pieces
                    if passage.is_negated(it)
                    or re.search("allerg|intoleran", passage.said(it) + passage.after(it)[:12])
                )
        elif told and (
            is_asked_for or (not is_free and self._is_its_attribute(field, told["what"]))
        ):
            value = Mention(*told.span("value"), "fact")
            inside = [it for it in pieces if it.overlaps([value])]
            if (
                inside
                and not passage.is_negated(inside[0])
                and not told["value"].startswith("not ")
            ):
                whole = re.split(r",? (?:and|but|because|since|which|so) |, | \(", told["value"])[0]
                article = re.match(r"(?:an?|the) |", whole)
                start = value.start + (article.end() if article else 0)
                yield from (
                    inside if field.is_list else [Mention(start, value.start + len(whole), "fact")]
                )
        elif (
            not is_free and field.sort in ("other", "code") and not (told and field.sort == "code")
        ):
            names = [it for it in pieces if it.sort != "phrase" and not passage.is_negated(it)]
            names = [it for it in names if field.sort != "code" or it.sort == "code"]
            is_named = self._names(field, passage) or (
                field.hints & passage.stems and _HABIT.search(passage.text)
            )
            if not names and is_named and field.sort == "other" and _HABIT.search(passage.text):
                names = [
                    it
                    for it in pieces
                    if typed.naming(field, it, passage) >= 2 and not passage.is_negated(it)
                ]
            if (len(names) == 1 or field.is_list) and (
                is_named or (not told and self._answers(field, passage))
            ):
                yield from names
        elif field.is_required and re.search(
            r"(?i)\b(?:like mine|my (?:job|field|profession))\b", self._request.text
        ):
            if job := re.search(
                r"(?i)\b(?:work as|i am|i'm) an? ([\w -]+?)(?=[.,]| at | in |\Z)", passage.text
            ):
                yield Mention(*job.span(1), "fact")

    def _is_its_attribute(self, field: Field, what: str) -> bool:
        """Whether "my …" names this field, and nothing else that the tool is not about."""
        said = {each for each in stems(re.sub(r"\A.*'s ", "", what))} - _QUALIFIERS
        own = field.words - _QUALIFIERS
        if not own:
            return (
                bool(field.words & {*stems(what)}) and said <= self._topic | field.hints
            ) or bool(said and said <= field.hints)
        if said & own:
            return own <= said or said <= own | field.hints | self._topic
        return bool(said) and said <= field.hints

    def _is_asked_for(self, passage: Passage) -> bool:
        """The request says "my website", and this says what that is."""
        told = _IS.match(passage.text)
        return bool(told) and bool(
            told and f"my {told['what'].lower()}" in self._request.text.lower()
        )

    def _names(self, field: Field, passage: Passage) -> bool:
        words = field.words - (
            {stem(field.name.split()[-1])}
            if field.measure and field.measure.size and len(field.words) > 1
            else set()
        )
        return bool(words) and words <= passage.stems

    def _answers(self, field: Field, passage: Passage, bound: float = _ANSWERS) -> bool:
        reranker = load_reranker(self._models)
        return reranker.score(f"what is my {field.label}?", [passage.text])[0] >= bound
