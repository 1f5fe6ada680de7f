"""Values from remembered statements, which must be about the field and not just hold a value."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from inglenook.actions.arguments import choices, typed
from inglenook.actions.arguments.fields import MOMENTS, SHAPED, Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.phrases import GENERIC, phrases
from inglenook.actions.tools import spoken
from inglenook.models import Models, load_reranker
from inglenook.recall.keywords import stems
from inglenook.records import Record
from inglenook.tailor.slots.terms import KIN
from inglenook.tailor.style.prose import any_of, vocabulary

# The reranker's logit for a statement that answers "what is my …?" in other words.
_ANSWERS, _PLAINLY_ANSWERS = -8.0, -4.0
_IS = re.compile(
    r"(?i)\A(?:(?:my|our|the) |\w+'s )(?P<what>[\w' -]{1,60}?)(?: (?:is|are)|:) (?:called |"
    r"named )?(?P<value>.+?)[.!]?\Z"
)
_HABIT = any_of(
    r"always|usually|normally|typically|prefer\w*|default|only|never|like|favou?rite|every|"
    r"budget|need|use|keep|am|i'm"
)
_QUALIFIERS = frozenset(
    stems(
        """favourite favorite preferred usual default main primary current new regular personal
        home own go-to name number id code account size type address level setting membership
        standard""",
        None,
    )
)
_OF_STATING = frozenset(
    stems(
        """always usually normally prefer like love want take use get go please choose pick order
        need really strict strictly eat drink wear travel fly sit set keep make everywhere
        everything first possible whenever class much better hate stand avoid allergic give
        thing""",
        None,
    )
)
_KINDS_OF_SETTING = frozenset(stems("mode system units option food meal"))
_OF_ANY_MOMENT = vocabulary("date time start end day")
# Options that are everyday words too.
_ORDINARY = vocabulary("small medium large low high first business standard home work phone email")
_ONLY_ON_REQUEST = re.compile("overwrite|force|delete|confirm|agree|accept|consent")
_FREE = re.compile("(?:search )?(?:query|q|terms?)|search|topic|name")
_VALUE_END = re.compile(r",? (?:and|but|because|since|which|so) |, | \(")
_OF_FOOD = re.compile("(?i)allerg|ingredient|food|diet|intoleran")
_INTOLERANCE = re.compile("(?i)allerg|intoleran|can(?:'t|not) eat")
_OF_THE_KIND = -6.0
_LIKING = re.compile(
    r"(?i)\b(?:lik|lov|enjoy|prefer|into|always|usually|mostly)\w* (?:\w+ ){0,2}\Z"
)
_DIET = re.compile(r"(?i)veg\w+an|pesc\w+|halal|kosher|keto|paleo|\w+[ -]free|low[ -]\w+|diabetic")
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
        option = spoken(mention.value)
        if _KIN.fullmatch(option):  # having a dog does not make this about the dog
            names = re.findall(r"(?<= )[A-Z]\w+", passage.text)
            return any(name in self._request.text for name in names)
        rest = {each for word, each in passage.words if each and not word.overlaps(named)}
        rest -= _OF_STATING | _QUALIFIERS
        is_named = any(
            each.startswith(word) for each in rest for word in field.words if len(word) > 2
        )
        if is_named or rest & (field.hints | self._topic) or all(map(_KIN.fullmatch, rest)):
            return True
        if set(passage.stems_after(mention, 1)) & (rest - _KINDS_OF_SETTING - GENERIC):
            if field.is_required and re.search(r"\b(?:only|always)\b", passage.text):
                return True
            return self._answers(field, passage, _PLAINLY_ANSWERS)
        is_habit = mention.sort == "lack" or _HABIT.search(passage.text)
        return bool(is_habit and option not in _ORDINARY) or self._answers(field, passage)

    def _flags(self, field: Field, passage: Passage) -> Iterator[bool]:
        if _ONLY_ON_REQUEST.search(field.name):
            return
        stated = list(choices.stated_flags(field, self._form, passage))
        named = [word for word, _ in stated]
        if stated and self._is_about(field, named[0]._replace(value=field.name), named, passage):
            yield stated[-1][1]

    def _typed(self, field: Field, passage: Passage) -> Iterator[Mention]:
        affirmed = [it for it in passage.typed if field.role == "max" or not passage.is_negated(it)]
        fits = [(typed.fit(field, each, passage) or 0, each) for each in affirmed]
        score, best = max(fits, key=lambda each: each[0], default=(0, None))
        if best is None or score <= 0:
            return
        if field.sort in SHAPED:
            is_meant = field.sort != "url" or _names(field, passage) or self._is_asked_for(passage)
        elif field.sort in MOMENTS:
            is_meant = self._is_its_moment(field, passage)
        else:
            is_meant = self._is_its_number(field, best, passage)
        if is_meant:
            yield best

    def _is_its_moment(self, field: Field, passage: Passage) -> bool:
        is_topical = passage.stems & (self._topic - field.words) or "usual" in self._request.stems
        is_usual = field.sort == "time" and _HABIT.search(passage.text) and is_topical
        is_named = _names(field, passage) and field.words - _OF_ANY_MOMENT
        return bool(is_usual or is_named or self._is_asked_for(passage))

    def _is_its_number(self, field: Field, number: Mention, passage: Passage) -> bool:
        if _names(field, passage):
            return self._has_no_other_topic(field, passage)
        if not field.measure or field.name == "amount":  # what is paid is never a habit
            return False
        dimension = field.measure.dimension
        if not (number.measure or dimension in ("money", "people")):
            return False
        if dimension in ("weight", "age") or ("height" in field.name and field.measure.size):
            return self._answers(field, passage)
        is_topical = passage.stems & (self._topic - set(stems(passage.said(number))))
        return bool(_HABIT.search(passage.text) and (is_topical or self._answers(field, passage)))

    def _has_no_other_topic(self, field: Field, passage: Passage) -> bool:
        """A shoe size is no size for a shirt, and having 3 children books no tickets for them."""
        if re.match(r"(?i)(?:i|we)(?: have|'ve got)\b", passage.text) and _KIN.search(field.name):
            return False
        told = _IS.match(passage.text)
        rest = set(stems(told["what"] if told else "")) - field.words - field.hints - _QUALIFIERS
        return len(field.words) > 1 or all(it in self._topic or _KIN.fullmatch(it) for it in rest)

    def _worded(self, field: Field, passage: Passage) -> list[Mention]:
        pieces = [each for each in passage.typed if each.sort in ("code", "path")]
        pieces = [*pieces, *phrases(passage, pieces, field.words | _OF_STATING)]
        if field.role == "without":
            return _intolerances(field, pieces, passage)
        pieces = [each for each in pieces if not passage.is_negated(each)]
        # What to write or to search for is the request's to say, unless it points here.
        is_free = field.sort == "text" or _FREE.fullmatch(field.name)
        is_needed = field.is_required and field.sort != "text"
        is_asked_for = self._is_asked_for(passage) and (is_needed or _names(field, passage))
        if field.sort == "currency" and field.role == "to" and not is_asked_for:
            return []
        if standard := _standard_name(field, passage):
            return [standard]
        told = _IS.match(passage.text)
        if told and (is_asked_for or (not is_free and self._is_its_attribute(field, told["what"]))):
            return _as_told(field, told, pieces)
        if is_free or field.sort not in ("other", "code") or (told and field.sort == "code"):
            return []
        is_habit = _HABIT.search(passage.text)
        is_named = _names(field, passage) or (is_habit and field.hints & passage.stems)
        is_of_another = re.match(r"\w+ \w+s\b(?<! is)", passage.text)  # "Ann likes …"
        sorts = ("code",) if field.sort == "code" else ("code", "path", "name")
        found = [
            each for each in pieces if each.sort in sorts and (each.start or not is_of_another)
        ]
        if not found and is_named and is_habit and field.sort == "other":
            found = [each for each in pieces if typed.naming(field, each, passage) >= 2]
        if not found and field.sort == "other" and not told:
            return [each for each in pieces if self._is_of_its_kind(field, each, passage)]
        if not found or (len(found) > 1 and not field.is_list):
            return []
        return found if is_named or (not told and self._answers(field, passage)) else []

    def _is_of_its_kind(self, field: Field, piece: Mention, passage: Passage) -> bool:
        """As jazz is a genre, for one who says that they love it."""
        said = passage.said(piece)
        if "diet" in field.name:
            return bool(_DIET.fullmatch(said))
        if not _LIKING.search(passage.before(piece)):
            return False
        if field.name in ("interests", "hobbies"):
            return True
        return load_reranker(self._models).score(field.name, [said])[0] >= _OF_THE_KIND

    def _is_its_attribute(self, field: Field, what: str) -> bool:
        """Whether "my …" names this field, and nothing else that the tool is not about."""
        said = set(stems(re.sub(r"\A.*'s ", "", what)))
        telling, own = said - _QUALIFIERS, field.words - _QUALIFIERS
        if telling & own:
            return own <= telling or telling <= own | field.hints | self._topic
        if not own and field.words & said:
            return telling <= self._topic | field.hints
        return bool(telling) and telling <= field.hints

    def _is_asked_for(self, passage: Passage) -> bool:
        """The request says "my website", and this says what that is."""
        told = _IS.match(passage.text)
        return told is not None and f"my {told['what'].lower()}" in self._request.text.lower()

    def _answers(self, field: Field, passage: Passage, bound: float = _ANSWERS) -> bool:
        reranker = load_reranker(self._models)
        return reranker.score(f"what is my {field.label}?", [passage.text])[0] >= bound


def _names(field: Field, passage: Passage) -> bool:
    """The unit in `weight_kg` need not be said."""
    words = field.words
    if field.measure and field.measure.size and len(words) > 1:
        words -= {stem(field.name.split()[-1])}
    return bool(words) and words <= passage.stems


def _standard_name(field: Field, passage: Passage) -> Mention | None:
    found = [it for it in passage.standard_names if it.sort == field.sort]
    if len(found) != 1 or passage.is_negated(found[0]) or passage.stems & {"learn", "studi"}:
        return None
    is_used = re.search(r"(?i)\b(?:in|speak) \Z", passage.before(found[0]))
    return found[0] if field.sort == "currency" or is_used or _names(field, passage) else None


def _as_told(field: Field, told: re.Match[str], pieces: list[Mention]) -> list[Mention]:
    """What follows the "is"."""
    start, said = told.start("value"), told["value"]
    inside = [each for each in pieces if each.start >= start]
    if field.is_list or not inside:
        return inside
    whole = _VALUE_END.split(said)[0]
    bare = re.sub(r"\A(?:(?:with|at) )?(?:(?:an?|the) )?", "", whole)
    return [Mention(start + len(whole) - len(bare), start + len(whole), "fact")]


def _intolerances(field: Field, pieces: list[Mention], passage: Passage) -> list[Mention]:
    is_for_food = _OF_FOOD.search(f"{field.name} {field.description}")
    is_abstinence = "allerg" not in field.name and "eat" in passage.stems
    if not (is_for_food and (is_abstinence or _INTOLERANCE.search(passage.text))):
        return []
    found = []
    for piece in pieces:
        food = _INTOLERANCE.split(passage.said(piece))[0].rstrip()
        is_named = _INTOLERANCE.match(passage.text, piece.start + len(food) + 1)
        if food and (is_named or passage.is_negated(piece)):
            found.append(piece._replace(end=piece.start + len(food)))
    return found
