"""Sensitive things that are said with a turn of phrase, which a list of words cannot hold."""

import re
from typing import Literal

from inglenook.detect.sensitive.grammar import KIN, STOP, either
from inglenook.records import Topic

Role = Literal[
    "condition",
    "trait",
    "remedy",
    "practice",
    "belonging",
    "measure",
    "hint",
    "innocent",
    "deed",
    "admission",
]

_FEW = r"(?:[\w'-]{1,20} ){0,3}?"
_ENDS = rf"(?= ?(?:$|[^\w\s-])| (?:{STOP}|last|next|yesterday|today|recently|twice|every|\w+ly\b))"
_NAMED = rf"(?:an? |the )?(?:severe |mild |chronic |early )?((?!{STOP})[^\W\d][\w-]{{2,30}})"
_BODY = (
    r"(?:(?:left|right|lower|upper) )?(?:back|neck|knee|hip|shoulder|ankle|wrist|elbow|"
    r"foot|feet|leg|"
    r"arm|hand|finger|thumb|toe|heel|joint|spine|rib|collarbone|pelvis|jaw|chest|stomach|tummy|gut|"
    r"bowel|bladder|kidney|liver|lung|heart|eye|eyesight|ear|throat|tooth|teeth|gum|skin|scalp|"
    r"acl|mcl|meniscus|achilles|hamstring|rotator cuff|tendon|ligament|disc|nerve|prostate|breast|"
    r"ovary|ovaries|uterus|gallbladder|appendix|pancreas|thyroid|sinus|lip|tongue|head|muscle)s?"
)
_DRUG = (
    r"(?:alcohol|drink|booze|drugs?|heroin|cocaine|coke|crack|meth|weed|cannabis|marijuana|"
    r"ketamine|nicotine|cigarettes|smoking|vaping|pills|gambling|betting|porn\w*|drinking)"
)
_HARD_DRUG = r"(?:heroin|cocaine|crack|meth|weed|cannabis|marijuana|ketamine|mdma|lsd|drugs?)"
_NO_ILLNESS = (
    r"(?:writer|boredom|jet ?lag|fomo|impost[eo]r|procrastinat|indecision|a lack|lack|success)"
)
_SUM = (
    r"(?:[$£€₹¥] ?\d[\d,.]{0,12}[km]?|\d[\d,.]{0,12} ?(?:k|grand|million|thousand|lakhs?|dollars|"
    r"bucks|pounds|quid|euros?|usd|gbp|eur|rupees)|(?:five|six|seven) figures|"
    r"\d[\d,.]{1,12}(?= ?(?:an?|per|/) ?(?:year|month|week|hour|annum)))"
)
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
_CRIME = (
    r"(?:assault|battery|theft|burglary|robbery|fraud|murder|manslaughter|shoplifting|possession|"
    r"trespass\w*|harassment|arson|vandalism|dr[ui]nk[ -]driving|tax evasion|crimes?|offen[cs]es?)"
)

# Word endings that mark a term of medicine.
ENDINGS: dict[Role, re.Pattern[str]] = {
    "condition": re.compile(
        r"\w{3,}(?:itis|osis|iasis|a?emia|opathy|algia|ectomy|[os]tomy|oscopy|plasty|"
        r"plegia|paresis|"
        r"phobia|openia|ystrophy|rrho?ea|(?:in|an|ph|rc|st|el|en|at|gi)oma)|glioma"
    ),
    "remedy": re.compile(
        r"\w{2,}(?:[aeiou]pril|statin|sartan|olol|dipine|prazole|tidine|cillin|mycin|"
        r"cycline|oxacin|"
        r"conazole|dazole|[aeiou]vir|[uio]mab|tinib|gliptin|gliflozin|glutide|patide|azepam|zolam|"
        r"oxetine|faxine|triptyline|pramine|apine|peridone|piprazole|triptan|thiazide|xaban|gatran|"
        r"dronate|[ai]sone|profen|coxib|setron|afil|terol|barbital|phetamine|platin|taxel|trozole)"
    ),
}

_HEALTH: dict[Role, re.Pattern[str]] = {
    "condition": either(
        rf"(?:bad|sore|broken|sprained|torn|injured|fractured|dislocated|swollen|dodgy|stiff|"
        rf"arthritic|twisted|damaged|artificial|enlarged|failing)(?! head| heart\b) {_BODY}{_ENDS}",
        rf"{_BODY}[ -](?:pain|ache|problem|issue|trouble|condition|replacement|operation|failure|"
        r"damage|defect|spasm|tear|scare|scan|transplant)s?",
        r"(?:high|low) (?:blood (?:pressure|sugar)|iron|testosterone|platelets|bp)",
        r"(?:health|medical|breathing|mobility|fertility|digestive) (?:condition|problem|issue)s?",
        rf"{_DRUG} (?:problem|habit|dependenc[ey]|abuse|withdrawal)",
        r"(?:vitamin \w+|b12) deficiency|(?:first|second|third|1st|2nd|3rd) trimester",
        r"(?:fertility|radiation|hormone) treatments?|(?:gluten|dairy|histamine) sensitivity",
    ),
    "deed": either(
        rf"(?:diagnosed (?:with|as)|tested positive for|(?:treated|hospitali[sz]ed) for|"
        rf"prescribed(?: me)?) {_NAMED}|diagnosed(?! (?:the|an?|it|my)\b)|hospitali[sz]ed|"
        r"sectioned|relapsed|overdosed",
        rf"suffer(?:s|ing|ed)? (?:from|with) (?!{_NO_ILLNESS}){_NAMED}",
        r"(?:lost|missing) (?:my|his|her|an?|both) (?:left |right )?(?:legs?|arms?|foot|eye|"
        rf"limb){_ENDS}",
        rf"(?:us(?:e|es|ed|ing)|tak(?:e|es|ing)|smok\w+|did|doing) {_HARD_DRUG}|an? "
        rf"{_HARD_DRUG} user",
        rf"smokes?(?= \d| an? pack| cigarettes| daily|[,.]|$)|touched (?:a )?{_DRUG}",
        r"(?:walks? with|uses?|needs?) an? (?:cane|stick|walker|frame)(?= ?(?:$|[,.]| to | and ))",
        r"can(?:not|'?t) (?:have|eat|tolerate) (?:any )?(?:nuts|peanuts|gluten|dairy|shellfish|"
        r"wheat|lactose)",
        r"(?:allergic|intolerant|anaphylactic)(?! to (?:meetings?|work|mornings?|mondays?|drama|"
        r"small talk|commitment|nonsense|bullshit|jargon|people|change|authority|"
        r"(?!\w*sting)\w+ing)\b)",
        r"(?:addicted to|hooked on|dependent on|clean from|"
        rf"(?:quit|quitting|withdrawing from)) {_DRUG}",
        r"(?:\w+ (?:days|weeks|months|years) clean|clean for \w+ \w+|in "
        rf"(?:recovery(?! from the)|remission)){_ENDS}",
        rf"(?:broke|broken|sprained|tore|torn|injured|hurt|fractured|dislocated|twisted|ruptured|"
        rf"strained|pulled|slipped|threw out) (?:my|his|her|an?)(?! heart| head) {_BODY}{_ENDS}",
        rf"(?:had|having) (?:an operation|(?:my|his|her) {_BODY} (?:removed|replaced|out))",
        rf"(?:tak(?:e|es|ing)|on|inject\w*) {_FEW}\d[\d.]{{0,5}} ?(?:mg|mcg|units)(?: of)?",
        r"(?:tak(?:e|es|ing)|on) (?:lithium|testosterone|prep|the pill|"
        rf"(?:\w+ )?(?:pills|medicine)){_ENDS}",
        r"(?:tak(?:e|es|ing)|on) (?:\w+ )?tablets for",
        rf"expecting (?:a baby|twins|a (?:boy|girl|child)|(?:our|my|her) (?:first|second|third))|"
        r"expecting(?= ?(?:$|[,.!]| in ))|\d+ weeks along|trying (?:to conceive|for a baby)",
        r"trying to get pregnant|(?:gave|given|giving) birth|miscarried|breastfeeds?",
        r"(?:in|out of|admitted to|discharged from) (?:the )?(?:hospital|icu|psych ward|a coma)",
        r"(?:cut|cutting|harm|harming|kill|killing) myself|hear(?:s|ing)? voices|end my life",
        r"(?:drinks?|drinking) (?:too much|heavily)(?! (?:coffee|tea|soda|water))",
        r"(?:losing|lost) (?:my|his|her) (?:sight|hearing|eyesight|vision|hair)",
        r"(?:coughing|throwing) up|vomit(?:s|ing|ed)|faint(?:ed|ing)|can(?:not|'?t) "
        r"(?:walk|digest)",
        r"(?:see|sees|seeing|saw|referred to) an? "
        r"(?:therapist|psychiatrist|counsell?or|\w+ologist)",
        r"(?:break|breaks|broke|come|comes) out in (?:hives|a rash)",
    ),
    "admission": either(
        rf"my {_BODY} (?:(?:is|are|has|have|been|gets?|feels?|keeps?|really|still|so|very|"
        rf"always) ){{0,3}}"
        r"(?:hurts?|hurting|aches?|aching|swells?|swelled|swollen|sore|bleed\w*|itch\w*|numb|"
        r"inflamed|infected|painful|failing|killing me|playing up|clos(?:es?|ed) up)",
        r"(?:pain|ache|lump|numbness|swelling|growth|mass|shadow|found something) "
        rf"(?:in|on) my {_BODY}",
        r"my (?:hearing|eyesight|sight|vision|memory|balance|mobility|health) "
        r"(?:is|has|isn'?t)(?: \w+){0,2} "
        r"(?:poor|bad|going|failing|worse|declin\w+|deteriorat\w+|great|good|what it (?:was|used))",
        r"(?:sends?|sent|puts?|landed) me (?:to|in) (?:the )?(?:hospital|er|a&e)",
        r"makes? me (?:throw up|vomit|wheeze|break out|swell|faint)",
        r"gives? me (?:hives|a rash|cramps)|my (?:onc|cardi|neur|rheumat|endocrin|dermat|ur|psych|"
        r"gyna?ec|nephr|gastroenter|ha?emat|pulmon)ologist",
    ),
    "hint": either(
        rf"(?:my|bad|weak|sore|stiff|injured|sensitive) {_BODY}{_ENDS}",
        r"can(?:not|'?t) (?:eat|have|drink|tolerate|climb|lift|hear|breathe|sleep|stand for)",
    ),
}

_SEXUALITY: dict[Role, re.Pattern[str]] = {
    "deed": either(
        rf"(?:came|come|coming) out (?:as|at work|to (?:my|his|her|their|me|us|everyone|{KIN}))",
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

_RELIGION: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"(?:keep|keeps|keeping|eat|eats|eating|follow|follows) "
        r"(?:a |only |strictly )?(?:kosher|halal)",
        rf"(?:observ|celebrat|keep|fast)\w* (?:for |during |on )?{_HOLY_DAY}|\w+ up \w+ for lent",
        r"(?:gave|given) (?:my|his|her) life to (?:jesus|christ|god)|(?:found|accepted) "
        r"(?:jesus|christ|god)",
        r"(?:(?:con|re)vert\w* (?:to|from)|embraced|practi[cs]\w+|follows?|left|leaving|joined|"
        r"belongs? to|"
        rf"members? of|raised in|lost) (?:the |my |a )?{_FAITH}",
        r"believes? in (?:god|allah|jesus|christ|reincarnation)|bapti[sz]ed|ordained|worships? at",
        r"pray(?:s|ing)?(?= ?(?:$|[,.;])| (?:\w+ times|every|daily|at|to|before|each|in|"
        r"regularly)\b)",
        r"wear(?:s|ing)? (?:an? |the )?(?:hijab|niqab|burqa|kippah|yarmulke|turban|crucifix)",
        r"(?:reads?|stud(?:y|ies)) (?:the|my) (?:bible|quran|koran|torah|gita) "
        r"(?:every|daily|each)",
    ),
    "admission": either(r"for religious reasons|against my (?:beliefs|faith|religion)"),
}

_POLITICS: dict[Role, re.Pattern[str]] = {
    "deed": either(
        rf"(?:vot(?:e|es|ed|ing)|support(?:s|ed)?|back(?:s|ed)?|oppos(?:e|es|ed)|campaign\w*|"
        rf"canvass\w*|donat\w+|volunteer\w*|joined|belongs?|an? (?:\w+ )?member|registered)"
        rf"(?: (?:for|against|to|with|of|as))? (?:the |a )?(?:\w+ )?{_CAUSE}",
        r"vot(?:e|es|ed|ing) (?:green|reform|leave|remain|blue|red|left|right|independent)",
        r"vot(?:e|ed|ing) [^.?!]{0,40}(?:election|referendum|primar|midterm|presiden|mayor|senat|"
        r"governor|congress)\w*",
        r"lean(?:s|ing)? (?:\w+ ){0,2}(?:left|right|liberal|conservative)|on the "
        r"(?:left|right) politically",
        r"(?:running|standing) for (?:office|parliament|congress|mayor|(?:\w+ )?council)",
        r"(?:in|joined|an? member of) (?:a|the) (?:\w+ )?union|on strike",
        r"(?:can(?:not|'?t) stand|hates?|despises?|loathes?|loves?|admires?|against|fan of) "
        rf"(?:the )?{_CAUSE}{_ENDS}",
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

_MONEY: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"(?:earn(?:s|ed|ing)?|mak(?:e|es|ing)|(?:get|gets|getting) paid|"
        r"paid(?= \S+ (?:an?|per) (?:year|"
        r"hour))|(?:takes?|brings?) (?:home|in)|owe[sd]?|inherited|borrowed|liv(?:e|es|ing) on) "
        rf"{_FEW}{_SUM}",
        rf"{_SUM} (?:\w+ )?(?:in (?:savings|the bank|my \w+|stocks|crypto|loans)|saved|to my name)",
        rf"(?:have|has|got) {_FEW}{_SUM} (?:in (?:savings|the bank|my \w+|stocks|crypto)|"
        r"saved|to my name)",
        rf"(?:on|gets?|getting) {_SUM} ?(?:an?|per|/) ?(?:year|annum|hour|hr|month|week)|lost "
        rf"{_FEW}{_SUM}|won the lottery",
        rf"owes? {_FEW}(?:money|taxes|rent|thousands|irs|hmrc|bank)",
        r"(?:can(?:not|'?t)|couldn'?t|unable to|struggl\w+ to|barely) (?:afford|pay|cover|make) "
        r"(?:to pay |my |the |our ){0,2}(?:to (?:heat|eat|feed|live)|rent|bills?|mortgage|food|"
        r"groceries|heating|payments?|ends meet)",
        r"(?:\w+ (?:weeks?|months?) )?(?:behind (?:on|with)|defaulted on|missed) "
        r"(?:my |the |our |an? |\w+ )?"
        r"(?:rent|bills|mortgage|loans?|(?:\w+ )?payments?|taxes)",
        r"(?:on|claim\w*|receiv\w+) (?:benefits|welfare|disability|unemployment|"
        r"social security|pip|snap)"
        rf"{_ENDS}",
        r"pay ?che(?:ck|que) to pay ?che(?:ck|que)|hand to mouth|struggling "
        r"(?:financially|with money)",
        r"laid off|made redundant|(?:fired|sacked)(?! (?:up|off|the|an?|my|it)\b)|lost "
        r"(?:my|his|her|our) (?:job|house|home)",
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

_LEGAL: dict[Role, re.Pattern[str]] = {
    "deed": either(
        r"arrested|convicted|deported|indicted|prosecuted|jailed|imprisoned|paroled|acquitted|"
        r"detained|sentenced|sued|suing|overstay(?:ed|ing)|pl(?:ed|eaded|eading) (?:not )?guilty",
        r"(?:charged with|accused of|caught|guilty of|cautioned for|committed|facing) "
        rf"{_FEW}{_CRIME}",
        r"(?:in|out of|went to|going to|released from|sent to) (?:prison|jail|custody)",
        r"on (?:probation|bail|trial(?! period| version)|remand)|under investigation|facing "
        r"(?:\w+ )?charges",
        rf"(?:served|serving|did|doing) (?:time{_ENDS}|\w+ (?:years?|months?) "
        r"(?:for|inside|in (?:prison|jail)))",
        r"(?:here|working|living \w+(?: \w+){0,2}) "
        r"(?:illegally|without (?:papers|a visa|a permit))",
        r"on an? (?:[\w-]+ ){0,2}visa|(?:have|has) no (?:papers|legal status)",
        r"(?:due in|going to|taken to|taking \w+(?: \w+)? to) court|banned from driving",
        r"(?:getting|going through|filing for|filed for) (?:a )?divorced?|fighting for custody",
        rf"(?:have|has|got) a record{_ENDS}(?! of)|(?:do|does)n'?t have "
        r"(?:papers|legal status|a visa)",
        r"lost (?:my|his|her) (?:driving |driver's )?licen[cs]e for|not an? (?:\w+ )?citizen|on "
        rf"(?:stem )?opt{_ENDS}",
    ),
    "admission": either(
        r"(?:police|cops|fbi|ice|irs|hmrc|home office|immigration|social services|cps) "
        r"(?:\w+ ){0,2}"
        r"(?:investigat\w+|arrested|detained|picked up|raided|questioned|charged|searched|"
        r"deport\w+|audit\w+) (?:me|us|my|our)",
        r"(?:suing|sued|pressing charges against|pressed charges against) (?:me|us)",
    ),
}

# A "deed" is sensitive when the writer or someone close is its subject. An "admission" always is.
WORDINGS: dict[Topic, dict[Role, re.Pattern[str]]] = {
    "health": _HEALTH,
    "sexuality": _SEXUALITY,
    "religion": _RELIGION,
    "politics": _POLITICS,
    "money": _MONEY,
    "legal": _LEGAL,
}
