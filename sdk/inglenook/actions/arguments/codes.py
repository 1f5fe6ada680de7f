"""Standard codes and the words that mean them, for fields that want the code."""

import re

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
    "INR": "inr|(?:indian )?rupees?|₹",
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
LANGUAGES = dict(
    _PAIR.findall(
        """ar:arabic bn:bengali cs:czech da:danish de:german el:greek en:english es:spanish
        fa:persian fi:finnish fr:french he:hebrew hi:hindi hu:hungarian id:indonesian it:italian
        ja:japanese ko:korean nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian
        sv:swedish sw:swahili th:thai tr:turkish uk:ukrainian vi:vietnamese zh:chinese|mandarin"""
    )
)
COUNTRIES = {
    "US": "usa|united states|america",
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
