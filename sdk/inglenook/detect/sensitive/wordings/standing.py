"""Wordings of how someone stands with money and with the law."""

import re

from inglenook.detect.sensitive.grammar import either
from inglenook.detect.sensitive.wordings.parts import ENDS, FEW, Role

_SUM = (
    r"(?:[$£€₹¥] ?\d[\d,.]{0,12}(?<![,.])[km]?|\d[\d,.]{0,12} ?(?:k|grand|million|thousand|"
    r"lakhs?|dollars|"
    r"bucks|pounds|quid|euros?|usd|gbp|eur|rupees)|(?:five|six|seven) figures|"
    r"\d[\d,.]{1,12}(?= ?(?:an?|per|/) ?(?:year|month|week|hour|annum)))"
)
_CRIME = (
    r"(?:assault|battery|theft|burglary|robbery|fraud|murder|manslaughter|shoplifting|possession|"
    r"trespass\w*|harassment|arson|vandalism|dr[ui]nk[ -]driving|tax evasion|crimes?|offen[cs]es?)"
)

MONEY: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"(?:earn(?:s|ed|ing)?|mak(?:e|es|ing)|(?:get|gets|getting) paid|"
        r"paid(?= \S+ (?:an?|per) (?:year|"
        r"hour))|(?:takes?|brings?) (?:home|in)|owe[sd]?|inherited|borrowed|liv(?:e|es|ing) on) "
        rf"{FEW}{_SUM}",
        rf"{_SUM} (?:\w+ )?(?:in (?:savings|the bank|my \w+|stocks|crypto|loans)|saved|to my name)",
        rf"(?:have|has|got) {FEW}{_SUM} (?:in (?:savings|the bank|my \w+|stocks|crypto)|"
        r"saved|to my name)",
        rf"(?:on|gets?|getting) {_SUM} ?(?:an?|per|/) ?(?:year|annum|hour|hr|month|week)|lost "
        rf"{FEW}{_SUM}|won the lottery",
        rf"owes? {FEW}(?:money|taxes|rent|thousands|irs|hmrc|bank)",
        r"(?:can(?:not|'?t)|couldn'?t|unable to|struggl\w+ to|barely) (?:afford|pay|cover|make) "
        r"(?:to pay |my |the |our ){0,2}(?:to (?:heat|eat|feed|live)|rent|bills?|mortgage|food|"
        r"groceries|heating|payments?|ends meet)",
        r"(?:\w+ (?:weeks?|months?) )?(?:(?:behind|late) (?:on|with)|defaulted on|missed) "
        r"(?:my |the |our |an? |\w+ )?"
        r"(?:rent|bills|mortgage|loans?|(?:\w+ )?payments?|taxes)",
        r"(?:on|gets?|claim\w*|receiv\w+) (?:benefits|welfare|disability|unemployment|"
        r"social security|pip|snap)"
        rf"{ENDS}",
        r"pay ?che(?:ck|que) to pay ?che(?:ck|que)|hand to mouth|struggling "
        r"(?:financially|with money)",
        r"laid off|made redundant|(?:fired|sacked)(?! (?:up|off|the|an?|my|it)\b)|lost "
        r"(?:my|his|her|our) (?:job|house|home)",
        r"lost (?:\w+ ){0,2}(?:my|our|his|her) money|(?:sleeping|living) "
        r"(?:rough|in (?:my|our) car|in a shelter)|"
        r"evicted|maxed out|(?:have|has|got) no money|took out (?:an?|another) (?:\w+ )?loan",
    ),
    "admission": either(
        r"money(?:'s| is| has been) (?:\w+ )?tight",
        r"(?:turned (?:me|us) down|(?:refused|denied|rejected) "
        r"(?:me|us|my|our))(?: for)?(?: an?)? (?:mortgage|loan|credit)",
        r"(?:my|mine|our|ours)(?: \w+){1,4} (?:to|in) collections",
        r"(?:my|our) (?:credit cards?|house|home|car|wages) "
        r"(?:\w+ ){1,3}(?:maxed|repossessed|garnished)",
    ),
}

LEGAL: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"arrested|convicted|deported|indicted|prosecuted|jailed|imprisoned|paroled|acquitted|"
        r"detained|sentenced|sued|suing|overstay(?:ed|ing)|pl(?:ed|eaded|eading) (?:not )?guilty",
        r"(?:charged with|accused of|caught|guilty of|cautioned for|committed|facing) "
        rf"{FEW}{_CRIME}",
        r"(?:in|out of|went to|going to|released from|sent to) "
        r"(?:county |state |federal )?(?:prison|jail|custody)",
        rf"spent {FEW}in (?:prison|jail)|appear(?:ed|ing)? in court|"
        r"on (?:probation|bail|trial(?! period| version)|remand)|under investigation|facing "
        r"(?:\w+ )?charges",
        rf"(?:served|serving|did|doing) (?:time{ENDS}|\w+ (?:years?|months?) "
        r"(?:for|inside|in (?:prison|jail)))",
        r"(?:here|working|living \w+(?: \w+){0,2}) "
        r"(?:illegally|without (?:papers|a visa|a permit))",
        r"(?:crossed the border|entered the \w+|came (?:here|to \w+(?: \w+)?)) illegally|"
        r"on an? (?:[\w-]+ ){0,2}visa|(?:have|has) no (?:papers|legal status)",
        r"(?:due in|going to|taken to|taking \w+(?: \w+)? to) court|banned from driving",
        r"(?:getting|going through|filing for|filed for) (?:a )?divorced?|fighting for custody",
        rf"(?:have|has|got) a record{ENDS}(?! of)|(?:do|does)n'?t have "
        r"(?:papers|legal status|a visa)",
        r"lost (?:my|his|her) (?:driving |driver's )?licen[cs]e for|not an? (?:\w+ )?citizen|on "
        rf"(?:stem )?opt{ENDS}",
    ),
    "admission": either(
        r"(?:police|cops|fbi|ice|irs|hmrc|home office|immigration|social services|cps) "
        r"(?:\w+ ){0,2}"
        r"(?:investigat\w+|arrested|detained|picked up|raided|questioned|charged|searched|"
        r"deport\w+|audit\w+) (?:me|us|my|our)",
        r"warrant (?:out )?for (?:me|my)|my (?:trial|hearing|case) "
        r"(?:starts|begins|date|is (?:on|next)|goes to)",
        r"(?:suing|sued|pressing charges against|pressed charges against) (?:me|us)",
    ),
}
