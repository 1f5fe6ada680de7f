"""Cutting a request into names and plain phrases, around the words that are used up."""

import re
from collections.abc import Iterable, Iterator, Set

from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.detect.vocabulary import NAME_KINDS, Kind, is_plain, look_up
from inglenook.detect.words import FUNCTION_WORDS, fold
from inglenook.recall.keywords import stems
from inglenook.tailor.style.prose import vocabulary

_WORD = re.compile(r"(?:Dr|Mrs?|Ms|St|Prof|Mt)\.|[#@]?\w(?:[\w+#&]|[-'./](?=\w))*|&")
_IN_A_NAME = vocabulary("of the de la del du da di van von der & upon le al")
# The words with which things are asked for, which are never what is asked for.
ASKING = vocabulary(
    """please thanks hi hey hello ok okay book reserve order buy purchase get find search look show
    give send make create add set put start open play tell need want like let help check take see
    go going use schedule arrange cancel update change switch turn call text email write remind log
    run fetch bring grab list pull try know think something anything somewhere someone everything
    anyone thing things stuff one ones new usual usually always never same favourite favorite
    instead next last first near nearby back away right really quick quickly good best called named
    titled saying say says using via per every each least less many much few else don't can't won't
    nothing google she's he's they're i'm i'd i'll i've we're we'd let's what's it's how's where's
    that's there's mine myself today now time way recommend suggest generate draw save tagged
    labelled enabled disabled wide tall prefer preferred love enjoy leaving returning coming
    arriving departing starting"""
)


# What tools make or find. "A meeting" alone is not its title.
GENERIC = frozenset(
    stems(
        """meeting event appointment reminder task note message email text issue ticket update
        order booking reservation recipe news article story image picture photo song music video
        movie film prescription refund restaurant place dinner lunch food meal file document page
        server instance account contact list calendar playlist alarm timer entry item result
        information details trip flight hotel room table ride call copy job payment money post
        report car""",
        None,
    )
)
_MAY_OPEN_A_TEXT = vocabulary("how what why who when where good best back next last first")


def is_empty_word(word: str) -> bool:
    return (not word.isupper() and fold(word) in FUNCTION_WORDS | ASKING) or word in (
        "I",
        "A",
        "OK",
    )


def phrases(passage: Passage, spent: Iterable[Mention], naming: Set[str]) -> Iterator[Mention]:
    """Runs of capitalised words as `name`, and other runs as `phrase`.

    `naming` are the stems of the tool and its fields, which point at values and are none.
    """
    used = list(spent)
    words = [Mention(*each.span(), "word") for each in _WORD.finditer(passage.text)]
    words = [each for each in words if not each.overlaps(used)]
    names = list(_names(passage, words))
    yield from names
    run: list[Mention] = []
    for word in [*words, None]:
        said = passage.text[word.start : word.end] if word else ""
        counts = word and not (
            is_empty_word(said) or word.overlaps(names) or _is_order(passage, word)
        )
        if run and not (word and counts and passage.text[run[-1].end : word.start] == " "):
            while run and stem(passage.said(run[0])) in naming:
                run.pop(0)
            while run and stem(passage.said(run[-1])) in naming:
                run.pop()
            if run:
                yield Mention(run[0].start, run[-1].end, "phrase")
            run = []
        if word and counts:
            run.append(word)


def trimmed(passage: Passage, mention: Mention, spent: Iterable[Mention]) -> Mention | None:
    """Its longest part that is not used up, without empty words at either end."""
    used = list(spent)
    parts: list[list[Mention]] = [[]]
    for match in _WORD.finditer(passage.text, mention.start, mention.end):
        word = Mention(*match.span(), "word")
        if word.overlaps(used):
            parts.append([])
        elif parts[-1] or not (_is_padding(passage, word) or _is_order(passage, word)):
            parts[-1].append(word)
    for part in parts:
        while (
            part
            and fold(passage.said(part[-1])) in FUNCTION_WORDS | {"please"}
            and _is_padding(passage, part[-1])
        ):
            part.pop()
    best = max(parts, key=len)
    if all(is_empty_word(passage.said(word)) for word in best):
        return None
    return mention._replace(start=best[0].start, end=best[-1].end)


def stretches(passage: Passage, spent: Iterable[Mention], naming: Set[str]) -> Iterator[Mention]:
    """The runs of a clause between used words, without the asking that leads up to them."""
    used = list(spent)
    for clause in re.finditer(r"(?:[^,;.?!]|[.,](?=\S))+", passage.text):
        start, end = None, 0
        for match in _WORD.finditer(passage.text, *clause.span()):
            word = Mention(*match.span(), "word")
            is_aside = match[0] in ("to", "for", "in", "on") and passage.after(word).startswith(
                " my "
            )
            if word.overlaps(used) or is_aside:
                if start is not None:
                    break
                continue
            is_empty = is_empty_word(match[0]) and match[0] not in _MAY_OPEN_A_TEXT
            if match[0] in ("about", "regarding"):
                start = None
            is_said_of = passage.after(word).startswith((" is ", " was ", " has "))
            is_generic = stem(match[0]) in naming | GENERIC and not is_said_of
            is_lead = (
                is_empty
                or is_generic
                or _is_order(passage, word)
                or passage.before(word).endswith("my ")
            )
            is_addressee = match[0].istitle() and re.search(
                r"(?i)\b(?:tell|text|to|ask|email|message) \Z", passage.before(word)
            )
            if start is None and not (is_lead or is_addressee):
                start = word.start
            if stem(match[0]) not in naming or start == word.start:
                end = word.end
        if start is not None and (found := trimmed(passage, Mention(start, end, "stretch"), ())):
            yield found._replace(start=start)


def kind_of(name: str) -> Kind | None:
    """By its first word that the table of words knows as a name."""
    if re.match(r"(?:Dr|Mrs?|Ms|Prof)\b", name):
        return Kind.GIVEN
    entries = filter(None, (look_up(fold(word)) for word in name.split()))
    return next(
        (each.kind for each in entries if each.kind in NAME_KINDS and each.properness > -1), None
    )


def _is_padding(passage: Passage, word: Mention) -> bool:
    said = passage.said(word)
    is_capitalised = said[0].isupper() and not _opens_a_sentence(passage, word)
    return not is_capitalised and fold(said) in FUNCTION_WORDS | {"please"}


def _opens_a_sentence(passage: Passage, word: Mention) -> bool:
    return bool(
        re.search(r"(?:\A|(?<!\b[DMS][rst])(?<!Mrs)[.!?\n])\s*\Z", passage.text[: word.start][-8:])
    )


def _is_order(passage: Passage, word: Mention) -> bool:
    """The verb that opens a command."""
    lead = passage.before(word).lower()
    if re.search(r"\b(?:please|(?:can|could|would) you|(?:want|need|like) to) \Z", lead):
        return passage.said(word).islower()
    follows = re.match(
        r" (?:an?|the|my|me|us|some|it|this|that|for|to|up|[$£€]?\d+)\b", passage.after(word)
    )
    said = fold(passage.said(word))
    if follows and follows[0] == " to" and not is_plain(said):  # "LHR to …"
        return False
    return _opens_a_sentence(passage, word) and (
        said in ASKING or bool(follows and kind_of(passage.said(word)) is None)
    )


def _names(passage: Passage, words: list[Mention]) -> Iterator[Mention]:
    run: list[Mention] = []
    for word in [*words, None]:
        said = passage.said(word) if word else ""
        is_name = bool(word and _is_a_name(passage, word))
        joins = run and word and passage.text[run[-1].end : word.start] == " "
        if run and not (joins and (is_name or said in _IN_A_NAME or said[:1].isdigit())):
            while passage.said(run[-1]) in _IN_A_NAME:
                run.pop()
            yield Mention(run[0].start, run[-1].end, "name")
            run = []
        if word and (run or is_name):
            run.append(word)


def _is_a_name(passage: Passage, word: Mention) -> bool:
    said = passage.said(word)
    if not any(map(str.isupper, said)) or re.match(r"I(?:'|\Z)", said):
        return False
    if not _opens_a_sentence(passage, word):
        return True
    entry = look_up(fold(said))
    is_proper = entry is None or (entry.kind in NAME_KINDS | {Kind.PEOPLE} and entry.properness > 0)
    return is_proper and not is_empty_word(said) and not _is_order(passage, word)
