"""The parts of a message that plainly say nothing lasting of the user, whatever the reader says."""

import re

from inglenook.detect.words import fold

# Anything longer is mostly pasted, with the user's own words before it or after.
MAX_MESSAGE_CHARS = 4000
_EDGE_CHARS = 1000

_PASTED = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(
    # A straight mark after a digit or letter is inches, or closes; it opens nothing.
    r'(?<![\w\'])"[^"]{1,2000}"|“[^“”]{1,2000}”|«[^«»]{1,2000}»|(?<!\w)\'I [^\n]{1,600}?\'(?!\w)'
)
_HANDS_OVER = re.compile(
    r"(?im)(?:^|(?<=[,;:.!?] )|please |you |you to )"
    r"(?:translate|proofread|rewrite|reword|rephrase|paraphrase|summari[sz]e)\b[^:.?\n]{0,80}[:\n]|"
    r"\b(?:wrote|writes|reads|texted|replied|posted|the following|below) ?:|"
    r"^(?:dear [\w. ]{1,30},$|to whom it may concern|(?:from|subject):|-+ ?forwarded)"
)
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|me|my|mine|myself|we|our|us)\b")
_ERRAND = re.compile(
    r"\b(?:looking (?:for|to|forward)|in the market|(?:hop|search|shopp|try)ing (?:for|to)|"
    r"(?:excited|eager|keen|can't wait) to|(?:would|'d) (?:love|like) to|i (?:want|need) "
    r"(?:to|an?|some\w*)|interested in \w+ing)\b"
)
_LASTING = re.compile(r"\b(?:always|never|only|usually|prefer|hate|dislike|because|not|don't)\b")
_SHORT_ILLNESS = re.compile(
    r"(?:i|we)(?:'ve|'m| have| am)?(?: \w+ly| just)? "
    r"(?:have|got|caught|(?:come |coming )?down with) "
    r"(?:(?:an?|the) (?:\w+ ){0,2})?(?<!chronic )(?<!persistent )"
    r"(?:cold|flu|covid|bug|cough|(?<!hay )fever|hangover|food poisoning|sniffles)"
    r"(?: again| today| right now| at the moment| this week)?"
)
_TELLS = re.compile(r"[^\W\d_][^.!?\n,;:—]*+(?:[^?]|\Z)")


def readable(message: str) -> str:
    """The message without code, block quotes, and the middle of a long paste."""
    text = _PASTED.sub("\n", message).strip()
    if len(text) <= MAX_MESSAGE_CHARS:
        return text
    first, last = text.partition("\n")[0], text.rpartition("\n")[2]
    return "\n".join(line for line in (first, last) if len(line) <= _EDGE_CHARS)


def is_worth_reading(text: str) -> bool:
    """Not so for a question in which the user does not appear, which spares the model many."""
    return speaks_of_self(text) or bool(_TELLS.search(text))


def is_an_errand(words: str, message: str) -> bool:
    """Beside a question, "I'm looking for a warm coat" says what is asked for, and no taste."""
    return "?" in message and bool(_ERRAND.search(fold(words))) and not _LASTING.search(fold(words))


def is_a_short_illness(words: str) -> bool:
    return bool(_SHORT_ILLNESS.fullmatch(fold(words)))


def speaks_of_self(text: str) -> bool:
    return bool(_FIRST_PERSON.search(fold(text)))


def others_words(text: str) -> list[tuple[int, int]]:
    """Where quotations lie, and all that follows "translate this:" and its like."""
    found = [match.span() for match in _QUOTED.finditer(text)]
    if handover := _HANDS_OVER.search(text):
        found.append((handover.end(), len(text)))
    return found
