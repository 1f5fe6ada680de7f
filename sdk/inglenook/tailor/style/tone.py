"""A formal or a casual tone: by table where that is exact, and by the local model for the rest."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from inglenook.detect.markup import find_markup
from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.tailor.edits import Editor
from inglenook.tailor.style.cautions import is_warning
from inglenook.tailor.style.letters import CLOSING, GREETING, find_frame
from inglenook.tailor.style.lines import Line, join_lines, split_lines
from inglenook.tailor.style.marks import without_emoji, without_exclamations
from inglenook.tailor.style.prose import (
    after,
    any_of,
    before,
    cased_like,
    edit_prose,
    is_in_name,
    whole_sentences,
)

# Each model edit costs seconds.
MAX_MODEL_EDITS = 3
_MAX_SENTENCE_CHARS = 200

_CONTRACTIONS = {
    **{
        f"{verb}n't": f"{verb} not"
        for verb in words("do does did is are was were has have had could should would")
    },
    **{f"{who}'ll": f"{who} will" for who in ("I", "you", "we", "they", "it")},
    **{f"{who}'re": f"{who} are" for who in ("you", "we", "they")},
    **{f"{who}'s": f"{who} is" for who in ("it", "that", "there", "here")},
    "can't": "cannot",
    "won't": "will not",
    "I'm": "I am",
}
_MORE_FORMAL = {
    **_CONTRACTIONS,
    **{f"{who}'ve": f"{who} have" for who in ("I", "you", "we", "they")},
    **{
        f"{who}'d {verb}": f"{who} would {verb}"
        for who in ("I", "we", "you")
        for verb in ("like", "love", "be")
    },
    "gonna": "going to",
    "wanna": "want to",
    "kinda": "somewhat",
    "sorta": "somewhat",
    "yeah": "yes",
    "yep": "yes",
    "nope": "no",
    "asap": "as soon as possible",
    "hey": "hello",
    "btw": "incidentally",
    "info": "information",
    "thanks a lot": "thank you very much",
    "thanks for": "thank you for",
    "awesome": "excellent",
    "no worries": "not to worry",
}
_MORE_CASUAL = {
    **{full: short for short, full in _CONTRACTIONS.items()},
    "furthermore": "also",
    "moreover": "also",
    "additionally": "also",
    "nevertheless": "still",
    "consequently": "so",
    "in order to": "to",
    "prior to": "before",
    "utilize": "use",
    "utilise": "use",
    "approximately": "about",
    "thank you for": "thanks for",
    "do not hesitate to": "feel free to",
    "in the event that": "if",
    "commence": "start",
    "at your earliest convenience": "when you can",
}
# "It's been" is "it has been", and "isn't it?" does not expand in place.
_MEANS_HAS = re.compile(r" (?:\w+ly |just |already |never )?(?:been|got|had|become|\w+(?:ed|en))\b")
_INVERTED = re.compile(r" (?:I|you|we|they|he|she|it|that|there)\b[^.!\n]*\?")
# The model is apt to answer a request ("I'll do so") where it should reword it.
_SPEAKERS = frozenset({"i", "we", "he", "she"})
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|cannot|without|nothing)\b|n['’]t\b")


class _Register(NamedTuple):
    swaps: Mapping[str, str]
    greetings: tuple[str, str]
    farewells: tuple[str, str]
    out_of_place: re.Pattern[str]
    order: str
    examples: tuple[tuple[str, str], ...]


_REGISTERS = {
    "formal": _Register(
        _MORE_FORMAL,
        (r"(?:Hi|Hiya|Hello)(?= (?!there|all|everyone)[\w\[])", "Dear"),
        (r"cheers|thanks|best|take care|(?:talk|speak|see you) soon|ciao", "Kind regards"),
        any_of(
            r"super|totally|stuff|guys|dude|gotta|ain['’]t|tons? of|loads of|a bunch|pretty \w+",
            r"(?:so|really|is|very) cool|no big deal|heads.up|hang out|chill|lol|kind of|messed up",
            r"a breeze|piece of cake|no-brainer|grab|nail(?:ed)? it|crazy|okay|ok",
        ),
        "Rewrite the sentence in formal English. Keep its meaning, names and figures.",
        (
            ("The 6 o'clock train is super packed.", "The 6 o'clock train is very crowded."),
            (
                "Grab your stuff from Ola before lunch.",
                "Collect your belongings from Ola before lunch.",
            ),
        ),
    ),
    "casual": _Register(
        _MORE_CASUAL,
        (r"Dear(?= (?!Sir|Madam|Mr|Ms|Dr|Prof)[\w\[])", "Hi"),
        (r"(?:yours )?(?:sincerely|faithfully|truly|respectfully)(?: yours)?", "Best"),
        any_of(
            r"hereby|herewith|kindly|pursuant|aforementioned|henceforth|endeavou?r|ascertain|shall",
            r"be advised|with regard to|advisable|writing to \w+",
            r"one (?:should|must|may)|(?:is|'s) (?:recommended|imperative)|regret to|wish to",
        ),
        "Rewrite the sentence in casual, everyday English. Keep its meaning, names and figures.",
        (
            ("Kindly return the 2 keys to Ola.", "Please give the 2 keys back to Ola."),
            ("It's advisable to ascertain the price first.", "It's best to check the price first."),
        ),
    ),
}
_SWAPPED = {
    tone: any_of(*(key.replace("'", "['’]") for key in sorted(each.swaps, key=len, reverse=True)))
    for tone, each in _REGISTERS.items()
}


def set_tone(text: str, tone: str, editor: Editor, finish: Callable[[str], str]) -> str:
    """`finish` gives the model's words the exact edits that the rest has had already."""
    register = _REGISTERS[tone]
    lines = split_lines(_by_table(text, tone))
    _reframe(lines, register)
    edits_left = MAX_MODEL_EDITS
    for at, line in enumerate(lines):
        if line.kind == "code" or not edits_left or not register.out_of_place.search(line.body):
            continue
        sentences = list(whole_sentences(line.body))
        for position, sentence in enumerate(sentences):
            bare = sentence.rstrip()
            if edits_left and _needs_model(bare, register):
                edits_left -= 1
                edited = editor.reword(bare, register.order, register.examples)
                if edited != bare and _stays_close(bare, edited, register):
                    sentences[position] = finish(_by_table(edited, tone)) + sentence[len(bare) :]
        lines[at] = line._replace(body="".join(sentences))
    return join_lines(lines)


def _by_table(text: str, tone: str) -> str:
    swaps = {key.lower(): value for key, value in _REGISTERS[tone].swaps.items()}

    def swap(found: re.Match[str]) -> str:
        key, following = found[0].lower().replace("’", "'"), after(found, 80)
        is_title = is_in_name(found) and not (found[0].startswith("I") or found[0].isupper())
        if key not in swaps or (is_title and not key.startswith("hey")):
            return found[0]
        if key.endswith("'s") and _MEANS_HAS.match(following):
            return found[0]
        if key.endswith("n't") and _INVERTED.match(following):
            return found[0]
        # "I know where it is." cannot end in "it's", and "all of it is" does not contract.
        is_stressed = not re.match(r" (?!and\b|but\b|or\b)\w", following)
        is_object = re.search(r"\b(?:of|with|for|to|in|on|about|\w+ing) \Z", before(found))
        if "'" in swaps[key] and "n't" not in swaps[key] and (is_stressed or is_object):
            return found[0]
        return swaps[key] if found[0].isupper() else cased_like(found[0], swaps[key])

    text = edit_prose(text, _SWAPPED[tone], swap)
    return without_exclamations(without_emoji(text)) if tone == "formal" else text


def _reframe(lines: list[Line], register: _Register) -> None:
    greeting, closing = find_frame(lines)
    for at, shape, (old, new) in [
        (greeting, GREETING, register.greetings),
        (closing, CLOSING, register.farewells),
    ]:
        if at is not None:
            ending = r"(?=[,.]|\s*\Z)" if shape is CLOSING else ""
            body = re.sub(rf"(?i)\A(?:{old}){ending}", new, lines[at].body)
            lines[at] = lines[at]._replace(body=body)


def _needs_model(sentence: str, register: _Register) -> bool:
    if len(sentence) > _MAX_SENTENCE_CHARS or not register.out_of_place.search(sentence):
        return False
    return not (find_markup(sentence) or re.search(r'["“*]', sentence) or is_warning(sentence))


def _stays_close(original: str, edited: str, register: _Register) -> bool:
    """Whether the edit is the same statement in the new tone, and not a reply to it."""
    meant = set(words(register.out_of_place.sub("", original))) - FUNCTION_WORDS
    return (
        "\n" not in edited
        and len(original) / 2 <= len(edited) <= len(original) * 2
        and original.endswith("?") == edited.endswith("?")
        and len(_NEGATION.findall(original)) == len(_NEGATION.findall(edited))
        and _SPEAKERS.intersection(words(edited)) <= set(words(original))
        and len(meant.intersection(words(edited))) * 2 >= len(meant)
        and len(register.out_of_place.findall(edited))
        < len(register.out_of_place.findall(original))
    )
