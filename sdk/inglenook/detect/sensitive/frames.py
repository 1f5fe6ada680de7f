"""The wordings around a term that show whom it is about."""

import re

from inglenook.detect.sensitive.grammar import (
    ATTACHED,
    AUXILIARY,
    KIN,
    MODIFIER,
    PERSON,
    PET,
    RELATIVE,
    STOP,
    WRITER,
    either,
    ending,
)

SUBJECT = re.compile(rf"(?<![\w'])(?:{RELATIVE}|{WRITER}|s?he|they)\b")
NOT_ASSERTED = ending(rf"(?:{AUXILIARY}|what if|whether|in case|unless) ")
INDEFINITE = ending(r"(?:an?|the|single|your|his|her|their) (?:\w+ )?")
SUPPOSED = re.compile(r" (?:ever|get|gets|were|was|become|became|got|had|go|went|catch|develop)\b")
_HELPERS = (
    r"(?:'(?:m|ve|re|s|d|ll)| (?:am|is|are|was|were|be|been|being|have|has|had|got|gotten|get|gets|"
    r"getting|do|does|did|\w+n'?t|not|never|just|also|still|now|both|all|only|always|"
    r"often|once|very|"
    r"so|\w+ly|used to|have to|has to|will|might|may|keep|kept|started|think|already|about to|"
    r"going to|no longer|kind of|pretty|quite|super|sometimes|and i|and \w+)\b){0,5}"
)
_NAME = r"(?:,? [^\W\d]+,?)??"
DOES = re.compile(rf"{_NAME}{_HELPERS} ")
IS = re.compile(
    rf"(?:{_NAME}{_HELPERS}(?:'m|'re|'s| (?:am|is|are|was|were|be|been|being|became|become|feel|"
    r"feels|feeling|felt|got|went|going|grew up|raised|brought up|consider myself|"
    r"(?:identify|identifies|\w+ here|registered|\w+ out) as|come from))|(?<=\bim))"
    r" (?:(?:part of|a member of|in|from|someone who is) )?(?:(?:an?|the|both|only|not|"
    r"also|now|still|"
    r"just|very|so|too|and|kind of|no longer) |"
    rf"(?!\w+ing (?:an?|the) )(?:(?!{STOP})[\w/'+-]{{1,20}},? )){{0,7}}(?:\w+-)?"
)
HAS = re.compile(
    rf"{_NAME}{_HELPERS}(?:'ve| (?:have|has|had|having|got|get|gets|getting|caught|developed|found|"
    r"tak(?:e|es|ing)|on|us(?:e|es|ing)|with|"
    r"(?:applied|applying|waiting) for|in the middle of|going through|facing))(?: an?| some| no|"
    rf" this| the)? {MODIFIER}{{0,2}}"
)
ATTENDS = re.compile(
    rf"{_NAME}{_HELPERS} (?:go to|goes to|going to|attend\w*|in|at|out of|start\w+|finished|"
    r"left|(?:sing|serve|volunteer|preach)\w* (?:at|in)|active in|rely on|use)"
    r" (?:(?:the|a) (?=food|job|soup)|(?!an? |the )\w+ )?"
)
VISITS = re.compile(rf"{_NAME}{_HELPERS} (?:go to|goes to|attend\w*|at|in) (?:the|an?) {MODIFIER}?")
HABITUALLY = re.compile(r" (?:every|each|most|daily|weekly|regularly|twice|on \w+days)\b")
AROUND = ending(r"(?:after|before|at|from) ")
WATCHED = ending(
    r"(?:lower|reduce|control|manage|keep|stabili[sz]e|bring|get|for|with|given|on|despite)\w* "
)
OWNED = ending(
    rf"(?P<owner>{RELATIVE}(?:'s|')|my|our|his|her) (?P<between>{MODIFIER}{{0,3}})(?:\w+-)?"
)
BREAKS_OWNERSHIP = re.compile(rf"\b(?:{PET}|(?!household|family){KIN}) |\w(?:s|ed) \Z")
A_VERB = re.compile(r"'s | (?:\w+ )?(?:is|has|was|had|takes)\b")
# "I'm a Cancer", "I'm so OCD", "I nearly had a heart attack"
EXAGGERATES = re.compile(
    r"(?:'m|'s| am| is) (?:an?|so|a bit|a little) | (?:nearly|almost) had an? "
)
DESCRIBED = ending(
    rf"(?P<who>{RELATIVE}|someone like me),? (?:with|who(?:'s| is| has| takes)|on) "
    rf"(?:an? )?{MODIFIER}{{0,2}}"
)
IN_THE_ROLE = ending(
    r"(?<!act )(?<!such )(?<!known )(?<!acting )(?:as|being)(?: an?| someone(?: who is| who's)?)? "
    rf"(?:{MODIFIER}{{0,4}}(?:with|on|who (?:has|takes)) (?:an? )?)?{MODIFIER}{{0,3}}"
)
MEANWHILE = ending(
    r"(?:while|whilst|when|since|after|despite) (?:on |taking |starting |being |having |"
    rf"using )?{MODIFIER}{{0,2}}"
)
UNSPOKEN_SUBJECT = re.compile(
    r"(?:(?:just|recently|newly|currently|now|still|finally|also) )?"
    r"(?:(?:been|got|have|having|had|am|was|being|taking|started|living with|dealing with|on|"
    r"struggling with|recovering from|found out|raised|grew up|growing up)\b|"
    r"\d\d ?(?:[mf]|y/?o)\b|\d+ "
    r"(?:weeks|months)\b)"
)
ME = either(r"i|im|ive|me|my|we|us|our|myself")
CLAIMED_AFTERWARDS = re.compile(
    rf"(?: {PERSON})? like (?:me|us|myself|mine)\b|(?: {ATTACHED})? "
    r"(?:that )?i(?:'m| am|'ve been)? "
    r"(?:have|get|take|taking|on|owe|was prescribed)\b(?! to)"
)
PHRASE_ENDS = re.compile(
    rf" ?(?:$|[^\w\s-])|'|-? (?:{STOP}|{ATTACHED}\b|\d|\w{{2,}}(?:ed|ly|ing)\b|(?:last|next|right|"
    r"today|tomorrow|yesterday|every|already|myself|came|went|got|said|told|took|ran|keeps?|gets?|"
    r"makes?|says?|thinks?|wants?|expires?|runs?|ends?|starts?|covers?|comes?|goes|feels?|looks?|"
    r"show|shows|down|better|worse|less|back|twice|once|two|three|four|five|means?|seems?|needs?|"
    r"won't|\w+n'?t)\b)"
)
A_PERSON = re.compile(rf" (?:{MODIFIER}{{0,2}}?)(?P<person>{PERSON})\b")
# Words that make a term the matter of some work or interest, and not a part of the writer's life.
_SUBJECT_MATTER = (
    r"essay|paper|article|report|thesis|dissertation|presentation|talk|lecture|course|class|exam|"
    r"homework|assignment|project|research|documentary|film|movie|book|novel|podcast|blog|app|"
    r"charity|fundraiser|awareness|ward|nurse|patients|clients|customers|company|startup|policy|"
    r"debate|statistics|history|industry|news"
)
AT_A_DISTANCE = either(
    rf"(?:{_SUBJECT_MATTER})s?",
    r"writ(?:e|es|ing)|wrote|read|reads|reading|watch\w*|stud(?:y|ies|ied|ying)|teach\w*|"
    r"researching|"
    r"learn(?:ing)?|(?:learn\w+|know|talk\w*|think\w*|ask\w*) about|hear|heard|curious|interested|"
    r"wonder\w*|understand|work(?:s|ed|ing)? (?:as|at|in|for|on|with)|sell\w*|speciali[sz]\w+|"
    r"volunteer\w*|donat\w+|rais(?:e|ing) (?:money|funds)|people|someone|those|others|prevent\w*",
    r"(?:think|believe) (?:that )?the|(?:need|want|like|love|looking)(?! help| to (?:stop|quit))",
    r"(?<!worried )(?<!anxious )(?<!scared )(?<!open )(?<!nervous )about(?! \d| [$£€]| to )|why|"
    r"how|what|whether",
    r"(?:says?|said|claims?)(?! (?:that )?it)|(?:poster|leaflet|slide|speech|piece|video|quiz|ads?|"
    r"adverts?) (?:on|for)",
    r"offer(?:s|ing)|provid(?:e|es|ing)|millions|thousands of|many of",
    r"doctor (?:who|in|at)|an? (?:doctor|pharmacist|lawyer|therapist|journalist|researcher)",
)
WORK_ON_IT = re.compile(rf" (?:\w+ )?(?:{_SUBJECT_MATTER})s?\b(?<!history)")
NOT_A_PERSON = either(
    rf"(?:my|our|the) {MODIFIER}{{0,2}}(?:{PET}|fish|hens?|chickens?|birds?|plants?|"
    r"trees?|roses|lawn|"
    r"garden|character|protagonist|hero|villain|code|laptop|computer|printer|router|engine|server|"
    r"app|website|wifi|tv|phone|car|company|"
    r"team|country|"
    r"hotel|shop|store|clinic|business|venue|product|school|office)"
)
FIGURATIVE = re.compile(r" (?:about|that|when it comes)\b")
BLAMED = ending(r"(?:thanks to|because of|due to|on account of) ")
APPOSED = ending(rf"(?:i|me|we|us), (?:an? )?{MODIFIER}{{0,2}}")
LIVES_BY = re.compile(r" (?:follow|keep|eat|lead|live)\w* an? (?:strict )?")
IS_TOPICAL = either(rf"(?:{_SUBJECT_MATTER})s?")
GENERALISES = either(
    r"(?:is|are|was|were|do|does|can|may|might|could|should|will|would)(?:n'?t)?|s?he|"
    r"they|you|your",
    r"often|usually|affects?|causes?|kills?|means|refers|includes?|involves?|seems?|worldwide",
)
