"""Standard codes and the words that mean them, for fields that want the code."""

import re
from collections.abc import Iterator
from typing import Any

from inglenook.actions.arguments.fields import Field

CURRENCIES = {
    "CAD": "cad|canadian dollars?",
    "AUD": "aud|australian dollars?",
    "NZD": "nzd|new zealand dollars?",
    "SGD": "sgd|singapore dollars?",
    "HKD": "hkd|hong kong dollars?",
    "USD": r"usd|(?:us |american )?dollars?|bucks|\$",
    "EUR": "eur|euros?|€",
    "GBP": "gbp|(?:british )?pounds?(?: sterling)?|sterling|quid|£",
    "JPY": "jpy|(?:japanese )?yen|¥",
    "CHF": "chf|(?:swiss )?francs?",
    "INR": "inr|(?:indian )?rupees?|rs|₹",
    "CNY": "cny|(?:chinese )?yuan|renminbi",
    "KRW": "krw|korean won|₩",
    "MXN": "mxn|mexican pesos?",
    "BRL": "brl|(?:brazilian )?reais",
    "SEK": "sek|swedish kron(?:a|or)",
    "NOK": "nok|norwegian kroner?",
    "DKK": "dkk|danish kroner?",
    "PLN": "pln|(?:polish )?zlotys?",
    "ZAR": "zar|south african rand",
    "THB": "thb|(?:thai )?baht",
}
_PAIR = re.compile(r"(\w+):(\S+)")
_LANGUAGES = dict(
    _PAIR.findall(
        """ar:arabic bn:bengali cs:czech da:danish de:german el:greek en:english es:spanish
        fa:persian fi:finnish fr:french he:hebrew hi:hindi hu:hungarian id:indonesian it:italian
        ja:japanese ko:korean nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian
        sv:swedish sw:swahili th:thai tr:turkish uk:ukrainian vi:vietnamese zh:chinese|mandarin"""
    )
)
_COUNTRIES = {
    "US": "usa?|united states|america",
    "GB": "uk|united kingdom|britain|england|scotland|wales",
    "NZ": "new zealand",
    "ZA": "south africa",
    **dict(
        _PAIR.findall(
            """AR:argentina AT:austria AU:australia BE:belgium BR:brazil CA:canada CH:switzerland
            CN:china DE:germany DK:denmark ES:spain FI:finland FR:france GR:greece IE:ireland
            IN:india IT:italy JP:japan KE:kenya KR:korea MX:mexico NG:nigeria NL:netherlands
            NO:norway PL:poland PT:portugal SE:sweden SG:singapore TH:thailand TR:turkey"""
        )
    ),
}
_IN_THREE_LETTERS = dict(
    _PAIR.findall(
        """ar:ara bn:ben cs:ces da:dan de:deu el:ell en:eng es:spa fa:fas fi:fin fr:fra he:heb
        hi:hin hu:hun id:ind it:ita ja:jpn ko:kor nl:nld no:nor pl:pol pt:por ro:ron ru:rus sv:swe
        sw:swa th:tha tr:tur uk:ukr vi:vie zh:zho
        AR:ARG AT:AUT AU:AUS BE:BEL BR:BRA CA:CAN CH:CHE CN:CHN DE:DEU DK:DNK ES:ESP FI:FIN FR:FRA
        GB:GBR GR:GRC IE:IRL IN:IND IT:ITA JP:JPN KE:KEN KR:KOR MX:MEX NG:NGA NL:NLD NO:NOR NZ:NZL
        PL:POL PT:PRT SE:SWE SG:SGP TH:THA TR:TUR US:USA ZA:ZAF"""
    )
)
_TABLES = {
    "currenc|ccy|4217": CURRENCIES,
    "lang|locale|639": _LANGUAGES,
    "country|3166": _COUNTRIES,
}
_WANTS_A_CODE = re.compile(r"\b(?:iso|bcp|code|(?:two|three|2|3)-letter|currency|ccy)\b")
_WANTS_THREE_LETTERS = re.compile(r"alpha.?3|639.[23]|(?:three|3).letter|\]\{3\}")
_NAMES_A_STANDARD = re.compile(r"\b(?:4217|639|3166|bcp|(?:two|three|2|3)-letter)\b")
_LIKE_A_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_]\w{2,4})*")
_SHOWS_A_CODE = re.compile(r"(?:e\.g\.?|such as|like|example),? ['\"]?(?:[a-z]{2}|[A-Z]{2,3})\b")


def wants_a_code(field: Field) -> bool:
    return bool(_WANTS_A_CODE.search(field.about) or _SHOWS_A_CODE.search(field.description))


def takes_only_a_code(field: Field, said: str) -> bool:
    """Then a name whose code is not known here is no value."""
    is_listed = any(re.search(topic, field.about) for topic in _TABLES)
    is_strict = _NAMES_A_STANDARD.search(field.about) and "name" not in field.about
    return bool(is_listed and is_strict and not _LIKE_A_CODE.fullmatch(said))


def codes_for(said: str, field: Field) -> Iterator[str]:
    """Of a currency, a language or a country. A discount code "French" is none of them."""
    is_long = _WANTS_THREE_LETTERS.search(f"{field.about} {field.schema.get('pattern')}")
    for topic, table in _TABLES.items():
        if re.search(topic, field.about) or field.options or "pattern" in field.schema:
            for code in (it for it in table if re.fullmatch(f"(?i)(?:the )?(?:{table[it]})", said)):
                yield _IN_THREE_LETTERS.get(code, code) if is_long else code


def option_coded(field: Field, said: str) -> Any:
    """The option that is the code for these words, as "ja" is for "Japanese"; or else None."""
    codes = {code.lower() for code in codes_for(said, field)}
    return next((each for each in field.options if str(each).lower() in codes), None)
