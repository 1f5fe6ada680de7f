"""Words that tell a question about a person from one about the task or the world."""

import re

from inglenook.detect.relations import RELATION
from inglenook.learning.replies.borrowing import any_of

LIKING = r"(?:like|love|enjoy|prefer)"
DISLIKING = r"(?:dislike|hate|avoid)"
# What people do as a habit. "Want", "see", "mean" and "agree" belong to the conversation.
HABIT = (
    rf"(?:{LIKING}|{DISLIKING}|live|work|have|own|rent|eat|drink|smoke|vape|drive|ride|speak|play|"
    r"cook|bake|exercise|train|run|jog|cycle|swim|ski|hike|walk|climb|lift|dance|sing|paint|draw|"
    r"knit|garden|meditate|pray|fast|use|take|wear|follow|keep|watch|read|listen|travel|fly|study|"
    r"teach|commute|suffer|struggle|get|sleep|wake|go|do|shop|buy|practi[sc]e|celebrate|observe|"
    r"support|collect|volunteer|weigh|earn|spend|stay|code|write|come|grow|handle|tolerate|mind)"
)
ABILITY = r"(?:eat|drink|have|swim|drive|cook|ride|cycle|ski|walk|climb|manage|speak|tolerate)"
WAY_OF_LIFE = any_of(
    r"vegan|vegetarian|veggie|pesc[ae]tarian|halal|kosher|teetotal|sober|co?eliac|keto|pregnant",
    r"(?:gluten|dairy|nut|lactose)[- ]free|wheelchair|crutches|walking (?:stick|frame)|diabetic",
)
# What a person may be. Most other states ("cold", "at home") are over within the hour.
STATE = (
    rf"$|an? |\w+ing\b|in$|(?:[\w-]+ )?(?:{WAY_OF_LIFE.pattern})|"
    r"(?:[\w-]+ )?(?:allergic|intolerant|sensitive|asthmatic|\w+phobic|\S*handed|\S*blind|deaf|"
    r"disabled|married|single|divorced|widowed|retired|\S*employed|religious|\w+verted|fluent|"
    r"based|located|from|into|interested|keen|fond|afraid|scared|prone|new to|familiar|"
    r"experienced|intermediate|advanced|active|sporty|(?:good|bad) (?:at|with)|in the mood|"
    r"(?:ok(?:ay)?|fine|comfortable) with|(?:over|under) \d+|on (?:any |a )?(?:\S+ )?"
    r"(?:diet|medications?|meds)|at (?:school|college|university))\b"
)

# Having any of these binds a person, whatever the reply names.
LIMITS = any_of(
    r"allerg\w+|intoleran\w+|sensitivities|restrictions?|(?<!weather )conditions?|injur(?:y|ies)",
    r"dietary (?:needs|requirements)|medications?|medicines?|meds|disabilit(?:y|ies)|phobias?",
    r"(?:health|medical|mobility|access|accessibility) (?:needs|issues|problems|concerns|"
    r"requirements|limitations)|physical limitations|foods? (?:i|you) can't",
)
ATTRIBUTE = any_of(
    LIMITS.pattern,
    rf"{RELATION}s?|siblings|family|favou?rite|preferred|go-to|usual|typical|ideal|dream",
    r"(?<!file )(?<!project )name|nickname|age|birthday|pronouns|gender|nationality|religion|faith",
    r"height|weight|size|(?:skin|hair|body|blood) type|diet|dietary \w+|budget|price range",
    r"job|occupation|profession|role|work|field|industry|major|degree|background|salary|income",
    r"home ?town|city|country|location|neighbou?rhood|time ?zone|airport|language|commute",
    r"hobb(?:y|ies)|interests|goals?|dislikes|aversions|preferences|tastes?|style|routine|schedule",
    r"level|experience|tolerance|pace|handicap|breed|car|bike|phone|laptop|equipment|plans",
    r"operating system|editor|team|destination|dates",
)
OF_THE_MOMENT = any_of(
    r"to(?:night|day|morrow)|right now|at the moment|in the mood|in mind|this \w+|next \w+",
    r"(?:for|on|during) (?:the|your) (?:trip|stay|visit|party|event|project|gift|meal|evening)",
    r"(?<!usual )(?<!monthly )(?<!weekly )(?<!typical )(?:budget|price range)",
    r"in (?:the|my) (?:fridge|freezer|cupboard|pantry)|(?:on|to) hand|handy|working on",
    r"fever|temperature|an? (?:cold|cough|rash|\w+ache|booking|reservation|ticket|deadline)",
    r"plans|destination|dates|hungry|thirsty|tired|busy|free(?<!-free)|in a (?:hurry|rush)",
)
# Pointers to the conversation, the matter of a task, and the assistant's manner of writing.
NOT_PERSONAL = any_of(
    r"i|me|my|we|us|our|it|its|that|these|those|them|they|there|here|above|below|such|ones?",
    r"this(?! (?:trip|time|week|weekend|evening|morning|afternoon|year|month|summer|winter|"
    r"holiday|vacation|stay|visit|project|purchase|party|meal)\b)",
    r"else|other|another|more|further|again|instead|so far|following|both|either|rest",
    r"questions?|options?|suggestions?|ideas?|examples?|thoughts?|feedback|details?|steps?|list",
    r"errors?|warnings?|bugs?|logs?|files?|folders?|output|input|results?|versions?|commands?",
    r"scripts?|functions?|variables?|columns?|server|database|data|settings|access(?! needs)",
    r"install\w*|enabled|configured|backups?|screenshots?|links?|urls?|e-?mails?|address|accounts?",
    r"json|csv|yaml|xml|pdf|html|drafts?|documents?|essay|story|character|paragraphs?|summary",
    r"answers?|repl(?:y|ies)|responses?|explanations?|messages?|emojis?|bullets?|markdown|tone",
    r"format\w*|wording|spelling|(?:in)?formal|concise|verbose|shorter|longer|detailed|brief",
    r"(?:being|to be) (?:called|told|addressed|asked|warned|reminded|sent|shown)|warned|ads",
    r"an? (?:minute|moment|second|sec|preference|guess|chance|copy|look)|in mind|along",
    r"pass(?:word|code|phrase)s?|pin|(?<!you )(?<!to )codes?|keys?|tokens?|login|user ?name|ssn",
    r"recommend\w*|suggest\w*|mention\w*|skip\w*|checks|reminders|always|specific|particular|group",
    r"maiden|security|secret|cvv|iban|(?:card|passport|phone) numbers?|first pet\S*|credentials",
)
# "The plan" is one that the conversation has named. "The outdoors" needs no introduction.
DEFINITE = re.compile(
    rf"(?:{LIKING}|{DISLIKING}|have|get|follow|mind|use|keep|interested in|\w+ with|have .+ for) "
    r"the (?![A-Z]|(?:outdoors|cold|heat|weekend|"
    r"sea|beach|countryside|mountains|theat(?:re|er)|cinema|opera|gym|news)\b)"
)
# "Are you …?" that only checks how the conversation is going.
CHECKING = any_of(
    r"^(?:still |all )?(?:sure|certain|ready|ok(?:ay)?(?! with)|al(?:l )?right|done|finished|set|"
    r"good$|well$|fine$|happy|satisfied|aware|clear|able|willing|stuck|confused|lost|serious|"
    r"asking|saying|referring|talking|wondering|thinking|trying|getting|seeing|having|feeling|"
    r"doing|following$|kidding|joking|logged|signed|connected|open to|up for|safe|with$|"
    r"(?:ok(?:ay)?|fine|comfortable) (?:with|if) \w+ing|interested in \w+ing|human|a (?:ro)?bot)"
)
