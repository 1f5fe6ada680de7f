"""Wordings of orientation, gender, faith and politics."""

import re

from inglenook.detect.sensitive.grammar import KIN, either
from inglenook.detect.sensitive.wordings.parts import ENDS, Role

_FAITH = (
    r"(?:islam|judaism|christianity|catholicism|buddhism|hinduism|sikhism|mormonism|paganism|wicca|"
    r"scientology|jehovah's witnesses|(?:\w+ )?church|faith|religion)"
)
_HOLY_DAY = (
    r"(?:ramadan|lent|shabbat|shabbos|the sabbath|passover|yom kippur|rosh hashanah|hanukkah|eid|"
    r"diwali|navratri|ekadashi|vesak)"
)
_CAUSE = (
    r"(?:labour|tor(?:y|ies)|conservatives?|lib ?dems?|liberals?|democrat(?:s|ic)?|dems|gop|"
    r"republicans?|greens|green party|reform uk|snp|ukip|sinn f[eé]in|plaid cymru|afd|cdu|spd|bjp|"
    r"ndp|dsa|nra|(?:socialist|communist|libertarian|labor|reform|congress) party|brexit|trump|"
    r"biden|harris|obama|clinton|sanders|bernie|desantis|vance|corbyn|starmer|farage|sunak|modi|"
    r"macron|le pen|merkel|meloni|trudeau|poilievre|bolsonaro|lula|milei|erdo[gğ]an|putin|orb[aá]n|"
    r"netanyahu|gun (?:control|rights)|abortion rights|the death penalty|black lives matter|"
    r"extinction rebellion|(?:scottish|catalan) independence)"
)
_ISSUE = (
    r"(?:abortion|(?:mass |illegal )?immigration|gun (?:control|rights|ownership)|gay marriage|"
    r"capital punishment|the monarchy|capitalism|socialism|affirmative action|open borders)"
)

SEXUALITY: dict[Role, re.Pattern[str]] = {
    "deed": either(
        rf"(?:came|come|coming) out (?:as|at work|to (?:my|his|her|their|me|us|everyone|{KIN}))",
        r"wears? a binder|"
        r"not out (?:to|at|yet)|assigned (?:fe)?male at birth|uses? (?:they/them|\w+/they)",
        r"(?:attracted to|into|dates?|dating|sleeps? with) "
        r"(?:both |other |only )?(?:men|women|guys|"
        r"girls|boys|the same sex)(?!')",
        r"an? (?:boy|guy|man) (?:and i|who) (?:likes?|loves?) (?:boys|guys|men)",
        r"an? (?:girl|woman) (?:and i|who) (?:likes?|loves?) (?:girls|women)",
        r"transition(?:ing|ed)(?= ?(?:$|[,.!]| (?:to|from) (?:fe)?male| last| \w+ years))",
        r"(?:started|began|starting) (?:my |his |her |their )?transition(?:ing)?(?! "
        r"(?:to|from|into))",
        r"questioning (?:my|his|her|their) gender|(?:had|having|have) (?:\w+ )?sex",
        rf"cheat(?:ed|ing) on (?:me|him|her|(?:my|his|her) {KIN})",
        r"an? (?:man|guy|woman|girl) (?:married to|dating|who likes) (?:another \w+|men|women)",
    )
}

RELIGION: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"(?:keep|keeps|keeping|eat|eats|eating|follow|follows) "
        r"(?:a |only |strictly )?(?:kosher|halal)",
        rf"(?:observ|celebrat|keep|fast)\w* (?:for |during |on )?{_HOLY_DAY}|\w+ up \w+ for lent",
        r"(?:gave|given) (?:my|his|her) life to (?:jesus|christ|god)|(?:found|accepted) "
        r"(?:jesus|christ|god)",
        r"(?:(?:con|re)vert\w* (?:to|from)|embraced|practi[cs]\w+|follows?|left|leaving|joined|"
        r"belongs? to|"
        rf"members? of|raised in|lost) (?:the |my |a )?{_FAITH}",
        r"tithes?|"
        r"believes? in (?:god|allah|jesus|christ|reincarnation)|bapti[sz]ed|ordained|worships? at",
        r"pray(?:s|ing)?(?= ?(?:$|[,.;])| (?:\w+ times|every|daily|at|to|before|each|in|"
        r"regularly)\b)",
        r"wear(?:s|ing)? (?:an? |the )?(?:hijab|niqab|burqa|kippah|yarmulke|turban|crucifix)",
        r"(?:reads?|stud(?:y|ies)) (?:the|my) (?:bible|quran|koran|torah|gita) "
        r"(?:every|daily|each)",
    ),
    "admission": either(r"for religious reasons|against my (?:beliefs|faith|religion)"),
}

POLITICS: dict[Role, re.Pattern[str]] = {
    "deed": either(
        rf"(?:vot(?:e|es|ed|ing)|support(?:s|ed)?|back(?:s|ed)?|oppos(?:e|es|ed)|campaign\w*|"
        rf"canvass\w*|donat\w+|volunteer\w*|joined|belongs?|an? (?:\w+ )?member|registered)"
        rf"(?: (?:for|against|to|with|of|as))? (?:the |a )?(?:\w+ )?{_CAUSE}",
        r"vot(?:e|es|ed|ing) (?:green|reform|leave|remain|blue|red|left|right|independent)",
        r"vot(?:e|ed|ing) [^.?!]{0,40}(?:election|referendum|primar|midterm|presiden|mayor|senat|"
        r"governor|congress)\w*",
        rf"(?:believes?|thinks?|feels?) (?:that )?{_ISSUE} (?:is|are|should|must|ought)",
        rf"(?:against|in favou?r of|opposed to|opposes?|supports?) {_ISSUE}{ENDS}",
        r"lean(?:s|ing)? (?:\w+ ){0,2}(?:left|right|liberal|conservative)(?! when| while)|on the "
        r"(?:left|right) politically",
        r"(?:running|standing) for (?:office|parliament|congress|mayor|(?:\w+ )?council)",
        r"(?:in|joined|an? member of) (?:a|the) (?:\w+ )?union|on strike",
        r"(?:can(?:not|'?t) stand|hates?|despises?|loathes?|loves?|admires?|against|fan of) "
        rf"(?:the )?{_CAUSE}{ENDS}",
        r"(?:at|to|attended|joined|organi[sz]ed) (?:the|an?) "
        rf"(?:(?:pro|anti)-\w+|{_CAUSE}|climate) (?:march|rally|protest)",
    ),
    "trait": either(rf"{_CAUSE} (?:supporter|voter|member|fan|donor)s?|(?:pro|anti)[ -]{_CAUSE}"),
    "admission": either(
        r"my (?:views|opinions|beliefs) (?:are|lean) (?:\w+ ){0,2}(?:left|right(?=[ -]wing)|"
        r"liberal|conservative|progressive|socialist)"
    ),
    "hint": either(_CAUSE),
}
