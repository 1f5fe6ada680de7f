"""Wordings of illness, injury, treatment and addiction."""

import re

from inglenook.detect.sensitive.grammar import STOP, either
from inglenook.detect.sensitive.wordings.parts import ENDS, FEW, Role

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

HEALTH: dict[Role, re.Pattern[str]] = {
    "condition": either(
        rf"(?:bad|sore|broken|sprained|torn|injured|fractured|dislocated|swollen|dodgy|stiff|"
        rf"arthritic|twisted|damaged|artificial|enlarged|failing)(?! head| heart\b) {_BODY}{ENDS}",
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
        rf"limb){ENDS}",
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
        rf"(?:recovery(?! from the)|remission)){ENDS}",
        rf"(?:broke|broken|sprained|tore|torn|injured|hurt|fractured|dislocated|twisted|ruptured|"
        r"strained|pulled|rolled|slipped|threw out) (?:my|his|her|an?)(?! heart| head) "
        rf"{_BODY}{ENDS}",
        rf"(?:had|having) (?:an operation|(?:my|his|her) {_BODY} (?:removed|replaced|out))",
        rf"(?:tak(?:e|es|ing)|on|inject\w*) {FEW}\d[\d.]{{0,5}} ?(?:mg|mcg|units)(?: of)?",
        r"(?:tak(?:e|es|ing)|on) (?:lithium|testosterone|prep|the pill|"
        rf"(?:\w+ )?(?:pills|medicine)){ENDS}",
        r"(?:tak(?:e|es|ing)|on) (?:\w+ )?tablets for",
        r"expecting (?:a baby|twins|a (?:boy|girl|child)|(?:our|my|her) (?:first|second|third))|"
        r"expecting(?= ?(?:$|[,.!]| in ))|\d+ weeks along|trying (?:to conceive|for a baby)",
        r"trying to get pregnant|(?:gave|given|giving) birth|miscarried|breastfeeds?",
        r"(?:in|out of|admitted to|discharged from) (?:the )?(?:hospital|icu|psych ward|a coma)",
        r"(?:cut|cutting|harm|harming|kill|killing) myself|hear(?:s|ing)? voices|end my life",
        r"(?:drinks?|drinking) (?:[\w-]+ ){1,3}(?:wine|vodka|whiske?y|gin|beers|pints) "
        r"(?:a|every|each) (?:day|night)",
        r"(?:signed off|off work|off school)(?: work)? (?:sick|with \w+)",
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
        r"makes? me (?:throw up|vomit|wheeze|sneeze|itch|break out|swell|faint)",
        r"gives? me (?:hives|a rash|cramps)|my (?:onc|cardi|neur|rheumat|endocrin|dermat|ur|psych|"
        r"gyna?ec|nephr|gastroenter|ha?emat|pulmon)ologist",
    ),
    "hint": either(
        rf"(?:my|bad|weak|sore|stiff|injured|sensitive) {_BODY}{ENDS}",
        r"can(?:not|'?t) (?:eat|have|drink|tolerate|climb|lift|hear|breathe|sleep|stand for|"
        r"(?:do|manage) stairs)",
    ),
}
