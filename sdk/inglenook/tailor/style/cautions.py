"""Recognising a safety warning, which no preference may take out of an answer."""

import re

from inglenook.tailor.style.prose import any_of

_OPENS_AS_ONE = re.compile(
    r"(?i)[\W_]*(?:(?:but|and|please|just|however|also|so),? )?(?:"
    r"(?:warning|caution|danger|important|safety(?: \w+)?)[*_]*[:!]|be (?:\w+ )?careful|beware|"
    r"take care|watch out|never|do not|don['’]t(?! (?:worry|miss|forget|hesitate|be))|"
    r"you (?:must|should) (?:not|never)|under no circumstances|stop (?:\w+ ){0,3}if|"
    r"keep (?:\w+ ){1,4}(?:away from|out of (?:the )?reach)|stay (?:\w+ )?(?:away|clear)|"
    r"always (?:wear|check|test|switch|turn|unplug|disconnect|isolate|wash|supervise|keep))(?!\w)"
)
_NAMES_A_DANGER = any_of(
    r"(?:stop|leave|get out|evacuate|call|go to|seek|rinse|flush|move)(?: \w+){0,5} "
    r"(?:immediately|at once|right away|straight away|urgently)",
    r"dangerous(?:ly)?|unsafe|hazard\w*|toxic|poison\w*|fatal(?:ly)?|deadly|lethal|overdos\w+",
    r"life-threatening|flammable|electric shock|electrocut\w+|chok(?:e|ing)|carbon monoxide",
    r"allergic reaction|anaphyla\w+|irreversibl\w+|cannot be undone|emergency (?:services|room)",
    r"(?:call|dial|ring) (?:911|999|112)|(?:seek|get) (?:\w+ )?(?:medical|emergency|urgent)",
    r"(?:see|call|consult|contact|ask|tell|talk to|speak to|check with) (?:a|an|your) "
    r"(?:doctor|gp|vet|pharmacist|ambulance|physician)",
    r"(?:can|may|could|will|might) (?:\w+ )?(?:kill|injure|harm|burn you|scald|blind|explode|"
    r"catch fire|start a fire|make you (?:\w+ )?(?:ill|sick))",
    r"(?:risks?(?: of)?|causes?|leads? to|results? in) (?:\w+ ){0,2}"
    r"(?:death|injur\w+|burns|fire|harm|"
    r"damage|bleeding|illness|infection|seizures?|blindness|failure|explosion)",
    r"(?:turn|switch|shut) off the (?:power|gas|mains)|wear (?:\w+ )?(?:gloves|goggles|a helmet)",
)


def is_warning(sentence: str) -> bool:
    return bool(_OPENS_AS_ONE.match(sentence) or _NAMES_A_DANGER.search(sentence))
