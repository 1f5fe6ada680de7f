"""Other cases made from a written one, so that meaning is learned and not the wording."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from inglenook.models.interfaces import Blank
from training.clerk.cases import Case, Label, Run, Text, filled_by, plain

_OTHERS = """brother sister cousin neighbour colleague aunt uncle boss friend flatmate nephew
    mother father wife husband""".split()  # noqa: SIM905
# What says who or where the user is could fill a field of nearly any tool.
_PERSONAL = re.compile(
    r"(?i)@|\d{3}|\b(?:names?|called|live|living|home|address|based|born|work|office|i'm|i am)\b"
)
_LONG_WORD = re.compile(r"[a-z]{4,}")
_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_SHAPED_KINDS = ("date", "time", "datetime", "duration", "email", "url")
_AS_NEWS = {
    r"I live (?:in|at) ": ("I moved to ", "I've moved to ", "We relocated to ", "I now live in "),
    r"I work (?:at|for) ": ("I've joined ", "I started at ", "I got a job at "),
    r"I (?:always |usually )?use ": ("I switched to ", "I've changed to ", "These days I use "),
    r"I (?:have|own|drive) (?=an? )": ("I bought ", "I've just got ", "I now have "),
}
_COUNTS = ("two", "three", "four", "six", "ten", "a couple of", "2", "3", "5", "10", "30")
_BEFORE_A_DAY = re.compile(r"\b(?:on|for) \Z")


class Varier:
    """It borrows values, fields and memories from all the cases that it is given."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases
        self._of_tool: dict[tuple[Blank, ...], list[Case]] = defaultdict(list)
        self._values: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._memories = [(case, text) for case in cases for text in case.texts[1:]]
        for case in cases:
            self._of_tool[case.blanks].append(case)
            for run in (run for text in case.texts for run in text):
                if likeness := _likeness(case, run):
                    self._values[likeness].append(run.words)

    def varied(self, case: Case) -> Case:
        for chance, vary in (
            (0.15, self._with_an_overruled_memory),
            (0.12, _without_a_memory),
            (0.08, _with_a_memory_of_another),
            (0.05, self._with_a_second_answer),
            (0.5, self._with_other_values),
            (0.2, _with_a_counted_day),
            (0.35, _with_memories_as_news),
            (0.3, self._with_strange_memories),
            (0.15, _without_a_blank),
            (0.12, _with_few_blanks),
            (0.2, self._with_a_strange_blank),
            (0.15, _with_a_choice_as_a_string),
            (0.15, self._with_a_string_as_a_choice),
            (1.0, _with_the_form_restyled),
            (1.0, _with_the_texts_restyled),
        ):
            case = vary(case) if random.random() < chance else case
        return case

    def _with_an_overruled_memory(self, case: Case) -> Case:
        """It filled a field in another case, but here the request does."""
        given = filled_by(case.texts[0]) - {each.name for each in case.blanks if each.is_list}
        overruled = [
            text
            for other in self._of_tool[case.blanks]
            for text in other.texts[1:]
            if (filled := filled_by(text)) and filled <= given
        ]
        return _adding(case, [_unmarked(random.choice(overruled))]) if overruled else case

    def _with_a_second_answer(self, case: Case) -> Case:
        """Of two memories that differ both are to be found, since the later must be chosen."""
        marked = [text for text in case.texts[1:] if any(_likeness(case, run) for run in text)]
        return _adding(case, [self._swapped(case, text, 1.0) for text in marked[:1]])

    def _with_other_values(self, case: Case) -> Case:
        return case._replace(texts=tuple(self._swapped(case, text, 0.6) for text in case.texts))

    def _swapped(self, case: Case, text: Text, chance: float) -> Text:
        """A value that another text repeats may be what ties the two together, so it stays."""
        whole = " ".join(map(plain, case.texts))
        return tuple(
            run._replace(words=random.choice(self._values[likeness]))
            if random.random() < chance
            and (likeness := _likeness(case, run))
            and whole.count(run.words) == 1
            else run
            for run in text
        )

    def _with_strange_memories(self, case: Case) -> Case:
        asked = (" ".join([it.name, it.description, *it.options]) for it in case.blanks)
        own = _stems(" ".join([case.form.purpose, plain(case.texts[0]), *asked]))
        return _adding(
            case,
            [
                _unmarked(text)
                for other, text in random.sample(self._memories, random.randint(1, 12))
                if not _PERSONAL.search(said := plain(text))
                and own.isdisjoint(_stems(" ".join([said, other.tool, *filled_by(text)])))
            ],
        )

    def _with_a_strange_blank(self, case: Case) -> Case:
        blank = random.choice(random.choice(self._cases).blanks)
        own = " ".join([*map(plain, case.texts), *(each.name for each in case.blanks)])
        is_apart = _stems(own).isdisjoint(_stems(" ".join([blank.name, *blank.options])))
        # A plain string, date or number might be one that the texts give in passing.
        if not (is_apart and blank.options) or blank.name in (each.name for each in case.blanks):
            return case
        return case._replace(blanks=(*case.blanks, blank))

    def _with_a_string_as_a_choice(self, case: Case) -> Case:
        runs = [run for text in case.texts for run in text if run.labels]
        if not runs or not (likeness := _likeness(case, run := random.choice(runs))):
            return case
        name, values = run.labels[0].name, self._values[likeness] or [run.words]
        given = {each.words.lower() for each in runs if name in filled_by((each,))}
        said = " ".join(map(plain, case.texts)).lower()
        others = {each.lower() for each in random.choices(values, k=5) if each.lower() not in said}
        if likeness[0] != "string" or not others or max(map(len, given | others)) > 20:
            return case
        case = _changing(case, name, kind="choice", options=tuple(sorted(given | others)))
        return _relabelled(case, name, lambda each: Label(name, each.words.lower()))


def _likeness(case: Case, run: Run) -> tuple[str, ...] | None:
    """Runs with the same likeness can stand in for each other."""
    if len(run.labels) != 1 or run.labels[0].option:
        return None
    blank = next(each for each in case.blanks if each.name == run.labels[0].name)
    shape = re.sub(r"(.)\1+", r"\1", re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", run.words)))
    if blank.kind in ("email", "url"):
        return (blank.kind,)
    if blank.kind != "string":
        is_a_length = bool(re.search("night|day[s ]|week|hour|min", run.words))
        return blank.kind, blank.name, "0" if shape == "0" else f"{is_a_length} {case.tool}"
    if _NAME.fullmatch(run.words):
        return blank.kind, blank.name, "a name"
    if blank.name in ("name", "title", "query", "q", "to", "from", "target", "source", "value"):
        return blank.kind, blank.name, case.tool
    return blank.kind, blank.name, str(min(3, shape.count(" ") // 2)), str("0" in shape)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in _LONG_WORD.findall(text.lower())}


def _unmarked(text: Text) -> Text:
    return (Run(plain(text)),)


def _adding(case: Case, memories: Sequence[Text]) -> Case:
    return case._replace(texts=(*case.texts, *memories))


def _changing(case: Case, name: str, **changes: object) -> Case:
    blanks = (each._replace(**changes) if each.name == name else each for each in case.blanks)
    return case._replace(blanks=tuple(blanks))


def _relabelled(case: Case, name: str, label: Callable[[Run], Label | None]) -> Case:
    def changed(run: Run) -> Run:
        labels = (label(run) if each.name == name else each for each in run.labels)
        return run._replace(labels=tuple(filter(None, labels)))

    return case._replace(texts=tuple(tuple(map(changed, text)) for text in case.texts))


def _without_a_memory(case: Case) -> Case:
    """An unmarked one may say who is meant, so it goes only if nothing else is marked."""
    request, *memories = case.texts
    if spare := [each for each in memories if filled_by(each)] or memories:
        memories.remove(random.choice(spare))
    return case._replace(texts=(request, *memories))


def _with_a_memory_of_another(case: Case) -> Case:
    request, *memories = case.texts
    who, whole = random.choice(_OTHERS), " ".join(map(plain, case.texts))
    for place, text in enumerate(memories):
        is_own = re.match(r"My (?:(?!\b(?:I|my|me)\b)[^'])+\Z", said := plain(text))
        if is_own and filled_by(text) and not re.search(f"(?i){who}|mum|mom|dad", whole):
            memories[place] = (Run(f"My {who}'s {said[3:]}"),)
            break
    return case._replace(texts=(request, *memories))


def _without_a_blank(case: Case) -> Case:
    """Its words stay, and now fill nothing."""
    gone = random.choice(case.blanks)
    if len(case.blanks) < 3 or gone.is_required:
        return case
    case = _relabelled(case, gone.name, lambda _: None)
    return case._replace(blanks=tuple(each for each in case.blanks if each != gone))


def _with_few_blanks(case: Case) -> Case:
    """Written tools seldom have just one. A lone value may also be said with hardly a word more."""
    kept = random.sample(case.blanks, min(len(case.blanks), random.choice([1, 1, 2])))
    for gone in (each for each in case.blanks if each not in kept):
        case = _relabelled(case, gone.name, lambda _: None)
    request, *memories = case.texts
    marked = [place for place, run in enumerate(request) if run.labels]
    if len(kept) == len(marked) == 1 and not kept[0].options and random.random() < 0.5:
        lead = plain(request[: marked[0]]).split(" ")[-random.randint(2, 3) :]
        request = tuple(run for run in (Run(" ".join(lead)), request[marked[0]]) if run.words)
    return case._replace(blanks=tuple(kept), texts=(request, *memories))


def _with_a_counted_day(case: Case) -> Case:
    """Writers seldom said "in ten days", which is otherwise taken for a length of time."""
    runs = list(case.texts[0])
    dates = {each.name for each in case.blanks if each.kind == "date"}
    days = [place for place, run in enumerate(runs) if filled_by((run,)) & dates]
    if len(days) != 1 or not (place := days[0]) or not _BEFORE_A_DAY.search(runs[place - 1].words):
        return case
    lead = _BEFORE_A_DAY.sub("", runs[place - 1].words)
    day = f"in {random.choice(_COUNTS)} {random.choice(['days', 'weeks', 'months'])}"
    runs[place - 1 : place + 1] = [Run(lead), runs[place]._replace(words=day)][not lead :]
    return case._replace(texts=(tuple(runs), *case.texts[1:]))


def _with_memories_as_news(case: Case) -> Case:
    """Memory keeps the user's words, and they often tell of the change and not of the state."""

    def as_news(text: Text) -> Text:
        words = text[0].words
        for state, changes in _AS_NEWS.items():
            words = re.sub(rf"\A{state}", random.choice(changes), words)
        return (text[0]._replace(words=words), *text[1:])

    return case._replace(texts=(case.texts[0], *map(as_news, case.texts[1:])))


def _with_a_choice_as_a_string(case: Case) -> Case:
    for blank in random.sample(case.blanks, len(case.blanks)):
        given = [
            run.words.lower() == (label.option or "").lower()
            for text in case.texts
            for run in text
            for label in run.labels
            if label.name == blank.name
        ]
        if blank.kind == "choice" and given and all(given):
            case = _changing(case, blank.name, kind="string", options=())
            return _relabelled(case, blank.name, lambda _, name=blank.name: Label(name))
    return case


def _with_the_form_restyled(case: Case) -> Case:
    is_terse, is_loose = random.random() < 0.15, random.random() < 0.25
    blanks = []
    for blank in case.blanks:
        is_plain = len(blank.name) > 3 and (is_terse or random.random() < 0.1)
        options = random.sample(blank.options, len(blank.options))
        blanks.append(
            blank._replace(
                description="" if is_plain else blank.description,
                kind="string" if is_loose and blank.kind in _SHAPED_KINDS else blank.kind,
                options=tuple(options) if blank.kind == "choice" else blank.options,
                is_required=blank.is_required != (random.random() < 0.08),
            )
        )
    if random.random() < 0.4:
        random.shuffle(blanks)
    purposes = [case[:2], (case.tool, ""), ("", case.description), ("", "")]
    [(tool, description)] = random.choices(purposes, [65, 10, 10, 15])
    return Case(tool, description, tuple(blanks), case.texts)


def _with_the_texts_restyled(case: Case) -> Case:
    """Neither case, nor a closing full stop, nor a memory's place may become a cue."""
    texts = []
    for text in (case.texts[0], *random.sample(case.texts[1:], len(case.texts) - 1)):
        runs, roll = list(text), random.random()
        if roll < 0.1:
            runs = [run._replace(words=run.words.lower()) for run in runs]
        elif roll < 0.35 and not runs[0].labels:
            runs[0] = Run(runs[0].words[0].upper() + runs[0].words[1:])
        if runs[-1].words[-1].isalnum() and random.random() < 0.3:
            runs.append(Run("."))
        elif not runs[-1].labels and random.random() < 0.15:
            runs[-1] = Run(runs[-1].words.removesuffix("."))
        texts.append(tuple(runs))
    return case._replace(texts=tuple(texts))
