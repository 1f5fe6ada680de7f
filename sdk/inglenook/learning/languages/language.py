"""One language's cues, compiled from its table. tables/README.md explains the notation."""

import functools
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from inglenook.detect.words import fold

TABLES = Path(__file__).with_name("tables")

# Devanagari's vowel signs are not letters to `re`.
LETTER = r"[\w\u0900-\u0963]"
_OPTIONAL_MARKS = re.compile("[\u0591-\u05c7\u0640\u064b-\u0652\u093c]")
_SPELLINGS = str.maketrans("أإآىةँ", "ااايهं")
# After a one-letter word a dash is the verb: "Я — веган".
_PAUSE = r"\s*(?:(?<!\d),|,(?!\d)|[;，；、،؛]|(?<!\b\w)\s[-–—]\s|(?=¿)|\.\.\.|…)\s*"


class Language:
    def __init__(self, table: dict[str, Any]) -> None:
        self._table = table
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.spaced: bool = table.get("spaced", True)
        self.pronoun: str = table.get("pronoun", "")
        joint = rf"(?:{_PAUSE}|\s+)(?:{table['joint']})\s+" if "joint" in table else ""
        breaks = filter(None, (joint, _PAUSE, table.get("cut")))
        self.clause_break = re.compile("|".join(breaks), re.IGNORECASE)

    def plain(self, text: str) -> str:
        """The spelling in which cues and text are compared."""
        text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", text)).translate(_SPELLINGS)
        return " ".join((text.lower() if self._table.get("tones") else fold(text)).split())

    def cue(self, name: str) -> re.Pattern[str]:
        if name not in self._patterns:
            source = self._expanded(self._table.get(name, "(?!)"))
            if self.spaced:
                prefix = self._table.get("prefix", "")
                source = rf"(?<!{LETTER}){prefix}(?:{source})(?!{LETTER})"
            self._patterns[name] = re.compile(source)
        return self._patterns[name]

    def has(self, name: str, plain: str) -> bool:
        return bool(self.cue(name).search(plain))

    def relative(self, word: str) -> str:
        """The English for a word that KIN matched."""
        relatives: dict[str, str] = self._table["relatives"]
        return next(
            name for name, own in relatives.items() if re.fullmatch(self._expanded(own), word)
        )

    def _expanded(self, cue: str) -> str:
        kin = "|".join(self._table["relatives"].values())
        lists = {**self._table, "KIN": kin, "WHO": f"({kin})", "NO": self._table["no"]}
        frame = self._table.get("frame", "VERB")
        cue = re.sub(
            r"<(?![=!])([^<>]+)>", lambda v: f"(?:{frame.replace('VERB', f'(?:{v[1]})')})", cue
        )
        cue = cue.replace(" ~ ", " (?:(?:ADVERB|NO) ){0,3}").replace("~", "(?:ADVERB|NO){0,3}")
        cue = re.sub("[A-Z]{2,}", lambda name: f"(?:{lists[name[0]]})", cue)
        cue = cue.replace(" … ", " (?:[^ ]{1,30} ){0,4}").replace("…", ".{0,12}")
        return self.plain(cue.replace("*", LETTER + "{0,20}"))


@functools.cache
def known_codes() -> frozenset[str]:
    return frozenset(path.stem for path in TABLES.glob("*.toml"))


@functools.cache
def language(code: str) -> Language:
    return Language(tomllib.loads((TABLES / f"{code}.toml").read_text(encoding="utf-8")))
