"""A guess at the names in a statement that the English cues and the name model cannot read."""

import re
from collections.abc import Iterator
from itertools import groupby

from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, fold

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|-(?=\w))*+|[^\w\s]")
_MAX_NAME_WORDS = 4


def _folded(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


_POSSESSIVES = _folded(
    """mi mis mon ma mes mio mia meu minha mein meine meinen meinem meiner mijn min mitt mój moja
    můj moj мой моя моего мою мій μου minun benim"""
)
# Capitalised for politeness, or for standing first.
_NO_NAMES = (
    _POSSESSIVES
    | FUNCTION_WORDS
    | _folded(
        """sie ihr ihre ihnen usted lei вы вас вам ваш pan pani herr frau señor señora monsieur
        madame signor signora hola hallo ciao bonjour salut привет soy sono sou ich der die das el
        la le les il con avec mit hoy ayer heute gestern hier oggi ieri сегодня вчера"""
    )
) - {"mia"}
_COPULAS = _folded("es est è é ist is er är jest je to on это - – — είναι")
_NAMING = _folded(
    """llama llamo appelle chiama chiamo chama chamo heißt heiße namens heet heter hedder imię
    jmenuje jmenuji зовут звати λένε nimi nimeni adı adım hívják nama"""
)
_GERMAN = _folded("ich ist und nicht mein meine der das ein eine mit habe bin heißt wir")
# In German every noun has a capital. A name is one that these come before.
_BEFORE_A_GERMAN_NAME = _NAMING | _folded("herr herrn frau")
_HAN, _KANA, _HANGUL = r"[\u4e00-\u9fff]", r"[\u30a1-\u30fc]", "[가-힣]"
_CASELESS = re.compile(
    rf"(?:名叫|叫做?|名字是)({_HAN}{{2,3}})(?!{_HAN})|名前は({_HAN}{{2,4}}|{_KANA}{{2,12}})|"
    rf"(?<!{_HAN})({_HAN}{{2,4}}|{_KANA}{{2,12}})(?:さん|くん|ちゃん|と申します|といいます)|"
    rf"이름은 ({_HANGUL}{{2,3}}?)(?:입니다|이에요|예요|이야|\b)|\b({_HANGUL}{{2,3}}) ?씨|"
    r"\b(?:اسمي|اسمها?|שמי|שמו|שמה|קוראים ל[יוה]) ([^\s.,،!?]{2,20})|"
    r"नाम ([^\s।.,]{2,20}(?: [^\s।.,]{2,20})?) है"
)


def capitalised_names(text: str) -> dict[str, str]:
    """Capitalised words inside a sentence, and words after "is called". Places count as people."""
    names = [name for sentence in split_sentences(text) for name in _names_in(sentence)]
    names += [match[match.lastindex or 0] for match in _CASELESS.finditer(text)]
    return dict.fromkeys(names, "PERSON")


def _names_in(sentence: str) -> Iterator[str]:
    words = _WORD.findall(sentence.lstrip("¿¡\"'«“„*-> "))
    folded = [fold(word) for word in words]
    german = len(_GERMAN.intersection(folded)) > 1
    # Where most words have a capital, as in a title, it says nothing.
    telling = len(words) < 6 or any(word.islower() for word in words)
    capitals = [
        telling and word[0].isupper() and not word.isupper() and bare not in _NO_NAMES
        for word, bare in zip(words, folded, strict=True)
    ]
    for is_capital, group in groupby(range(len(words)), capitals.__getitem__):
        run = list(group)
        if is_capital and (run := _name_in_run(run, folded, german)):
            yield " ".join(words[index] for index in run[:_MAX_NAME_WORDS])
    uncased = sentence.islower()
    for index in range(1, len(words)):
        word, following = words[index], "".join(words[index + 1 : index + 2])
        named = folded[index - 1] in _NAMING and not capitals[index] and len(word) > 2
        ordinary = folded[index] in _NO_NAMES or folded[index] in _COPULAS
        if named and not ordinary and (uncased or not following.islower()):
            yield word


def _name_in_run(run: list[int], folded: list[str], german: bool) -> list[int]:
    """The part of a run of capitalised words that is likely to be a name."""
    if run[0] == 0:
        after = folded[run[-1] + 1 : run[-1] + 4]
        introduced = after and after[0] in _COPULAS and _POSSESSIVES.intersection(after)
        return run if introduced or len(run) > 2 else run[1:]
    if not german or folded[run[0] - 1] in _BEFORE_A_GERMAN_NAME:
        return run
    # "meine Schwester Anna"
    return run[1:] if folded[run[0] - 1] in _POSSESSIVES or len(run) < 2 else run
