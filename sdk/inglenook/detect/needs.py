"""Personal details that a question leans on but does not give."""

import re
from dataclasses import dataclass, field

from inglenook.detect.words import fold

_NUMBER = (
    r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -]\w{3,5})?)"
)
_YEARS = (
    rf"{_NUMBER}(?:[ -](?:years?|months?|yrs?)[ -]olds?| ?y/?o\b|"
    r"(?=\s*(?:$|[^\w\s%'\"]))(?![.,]\d)|"
    r"(?= (?:and|now|next|this|last|in|so|but)\b))"
)
_I_AM = r"(?:i'?m|i am)"
_OWN = r"(?:my|our)"
_I_OWN = r"(?:i|we)(?:'ve)? (?:\w+ )?(?:have|own|got|use|bought|adopted|am on|run)"
_FEW_WORDS = r"(?:[\w'-]+,? ){0,4}?"
_CHILD = r"(?:kids?|child|children|sons?|daughters?|boys?|girls?|twins|grand(?:son|daughter|kids))"
_CARS = (
    r"(?:audi|bmw|byd|chevrolet|chevy|citroen|dacia|dodge|fiat|ford|honda|hyundai|jaguar|jeep|kia|"
    r"land rover|lexus|mazda|mercedes|mini cooper|mitsubishi|nissan|opel|peugeot|porsche|renault|"
    r"skoda|subaru|suzuki|tesla|toyota|vauxhall|volkswagen|vw|volvo|prius|corolla|civic|camry)"
)
_PHONES = r"(?:iphone|android|pixel|galaxy|samsung|oneplus|xiaomi|motorola|huawei|fairphone|nokia)"
_COMPUTERS = (
    r"(?:mac(?:book|os)?|imac|windows|linux|ubuntu|debian|fedora|chromebook|thinkpad|dell|lenovo|"
    r"asus|acer|hp|surface)"
)
_BREEDS = (
    r"(?:labrador|lab|retriever|poodle|\w+doodle|cockapoo|beagle|terrier|spaniel|collie|shepherd|"
    r"bulldog|pug|husky|dachshund|\w*hound|whippet|corgi|chihuahua|boxer|rottweiler|pit ?bull|"
    r"shih tzu|schnauzer|great dane|mastiff|mutt|mongrel)"
)
_ANIMALS = (
    rf"(?:dog|puppy|puppies|cat|kitten|rabbit|hamster|guinea pig|parrot|budgie|\w*fish|tortoise|"
    rf"turtle|snake|lizard|gecko|ferret|horse|{_BREEDS})s?"
)
_DEVICE_TASK = (
    r"(?:reset|update|upgrade|install|back ?up|screenshot|settings?|compatible|fits?|case|charger|"
    r"storage|space|battery|slow|speed up|connect|enable|disable|turn o(?:n|ff)|run|support|"
    r"transfer|record|unlock|restart|freez\w+|worth|trade)"
)
# A place follows "in" unless the words are a season, a time or a manner.
_A_PLACE = (
    r"\b(?:in|near|around|visiting) (?!(?:me|us|here|my|our|an?|this|that|it|time|town|general|"
    r"season|spring|summer|autumn|fall|winter|january|february|march|april|may|june|july|august|"
    r"september|october|november|december|person|advance|bulk|stock|cash|case|order|celsius|"
    r"fahrenheit|the (?:area|morning|afternoon|evening|next|rain|neighbou?rhood))\b)[^\W\d]"
)


def _either(*wordings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(wordings)})(?!\w)")


def _together(first: str, second: str) -> str:
    """Both in one sentence, in either order."""
    return rf"{first}\b[^.?!]{{0,80}}\b{second}|{second}\b[^.?!]{{0,80}}\b{first}"


def _owning(thing: str, kinds: str) -> re.Pattern[str]:
    return _either(
        rf"(?:{_I_OWN}|{_OWN} {thing}(?: \w+)?(?: is| runs|'s)) {_FEW_WORDS}{kinds}",
        rf"(?:{_OWN}|{_I_AM} (?:on|using|an?)) (?:[\w-]+ ){{0,2}}{kinds}",
    )


_PAST_OR_WISH = _either(
    r"used to|no longer|not|never|\w+n't|(?:want|hope|plan|like|love|wish)\w* to|if|sold"
)
_CLAUSE_BREAK = re.compile(r"[.;!?] | but | and (?=i\b|we\b)|, (?=now|and|i\b)")


@dataclass(frozen=True, slots=True)
class Need:
    """A kind of detail. `name` is a short noun phrase, such as "location" or "age"."""

    name: str
    _asked: re.Pattern[str] = field(repr=False)
    _stated: re.Pattern[str] = field(repr=False)
    _given: str | None = field(default=None, repr=False)

    def is_met_by(self, statement: str) -> bool:
        """Whether the statement supplies the detail, as it is now."""
        return any(
            (match := self._stated.search(clause))
            and not _PAST_OR_WISH.search(clause, 0, match.end())
            for clause in _CLAUSE_BREAK.split(_plain(statement))
        )

    def _is_missing_from(self, question: str) -> bool:
        given = self._given and re.search(self._given, question)
        return bool(self._asked.search(question)) and not given and not self.is_met_by(question)


_NEEDS = (
    Need(
        "location",
        _either(
            r"(?:near|around|close to|nearest to|closest to|far from) (?:me|us|here|my ho\w+)",
            r"nearby|close by|(?:the|my) (?:nearest|closest)(?! (?:\w+ )?(?:to|star|planet|integer|"
            r"whole|ten\w*|hundred\w*|thousand\w*|neighbou?r|thing|relative|friend)s?\b)",
            r"(?:in|for|around) (?:my|our) (?:area|city|town|country|state|region|county|province|"
            r"neighbou?rhood|climate|time ?zone|part of the world)|where (?:i|we) live",
            r"local (?:\w+ )?(?:restaurant|cafe|shop|store|event|news|weather|time|law|council|gym|"
            r"club|group|market|park|school|librar|pub|bar|business|election|charit|attraction|"
            r"trail|hike|walk|plumber|electrician|doctor|dentist|vet|class|produce|food)\w*",
            r"(?:buy|shop|grown?|volunteer|do|find|available)(?: \w+){0,3} locally",
            _together(
                "(?:weather|forecast)", r"(?:today|tomorrow|tonight|week(?:end)?|now|\w+day)"
            ),
            r"(?:what's|what is|how's|how is) the (?:weather|forecast)(?: like)?(?=\W*$)",
            r"(?:will it|is it going to) (?:rain|snow|freeze|be (?:hot|cold|sunny|warm))",
            r"need an umbrella|(?:when|what time) (?:is|does) (?:the )?sun ?(?:set|rise)",
            r"day trips?(?! (?:\w+ )?(?:from|to)\b)|next (?:public|bank) holiday",
        ),
        _either(
            r"(?:i|we)(?:'m|'re|'ve| am| are| have)? (?:\w+ ){0,2}(?:live|living|lived|based|"
            r"located|reside|settled) (?:\w+ )?(?:in|near|outside|at) (?!(?:an?|my|fear)\b)\w+",
            r"(?:i|we)(?:'ve| have)? (?:\w+ )?(?:moved|relocated) to (?!an?\b)\w+",
            r"(?:i|we) live in an? (?:\w+ ){1,3}(?:in|near|outside) \w+",
            rf"{_OWN} (?:(?:home|house|flat|apartment) is in|(?:town|city|address|postcode|"
            r"zip code|country) is) \w+",
        ),
        rf"^(?!.*\bnear me\b).*{_A_PLACE}|\b(?:{_I_AM}|we're|staying|near me) {_A_PLACE}",
    ),
    Need(
        "age",
        _either(
            r"my age(?: group)?|(?:am i|i'?m) (?:too (?:old|young)|old enough)|how old am i",
            r"(?:when|how soon) (?:can|could|will|should) i "
            r"(?:retire|(?:get|claim|draw) \w+ pension)",
            r"my (?:max(?:imum)?|target) heart rate|my generation",
        ),
        _either(
            rf"(?:{_I_AM}|i (?:just )?turned|my age is) (?:an? |now |nearly |almost )?{_YEARS}",
            rf"{_I_AM} in my (?:\w+[ -])?(?:\d0'?s|\w+ties|teens)|as an? {_YEARS}",
            r"(?:i was born|my (?:date of birth|birthday) is) [^.]{0,30}(?:19|20)\d\d",
        ),
        r"\bage(?: of|,)? \(?\d|\b\d\d ?[mf]\b|\bat \d\d\b",
    ),
    Need(
        "job",
        _either(
            r"my (?:line of work|profession|industry|occupation|trade|sector|field(?! of| trip))",
            r"(?:for|in|to|with|replace|automate|affect) my "
            r"(?:job|career|role)(?! (?:as|interview))",
            r"my next career (?:move|step)|am i (?:underpaid|paid fairly)",
        ),
        _either(
            r"i (?:\w+ )?work (?:as|in(?! (?:the|an?)\b)) \w+|my (?:job|profession|role) "
            r"(?:is|as) an? \w+",
            r"i teach|for a living|by (?:trade|profession)",
            rf"(?:{_I_AM}|as) an? (?:[\w-]+ ){{0,2}}(?:nurse|doctor|teacher|engineer|developer|"
            r"programmer|designer|manager|lawyer|solicitor|accountant|chef|driver|plumber|writer|"
            r"carpenter|architect|analyst|consultant|scientist|journalist|dentist|pharmacist|vet|"
            r"farmer|pilot|officer|assistant|researcher|professor|lecturer|mechanic|midwife|editor|"
            r"barista|cashier|builder|worker|librarian|firefighter|paramedic|photographer|artist|"
            r"\w+(?:ologist|ician|therapist))",
        ),
    ),
    Need(
        "car",
        _either(
            _together(
                rf"{_OWN} (?:car|vehicle|truck|van)",
                r"(?:oil|t[iy]res?|fuel|petrol|battery|service\w*|worth|fits?|tow|parts?|coolant|"
                r"wipers?|bulbs?|brakes?|recalls?|mileage|pressure|light|compatible|rack|chang\w+)",
            )
        ),
        _either(
            rf"(?:{_I_OWN}|(?:i|we) drive|{_OWN} (?:car|truck|van) is|{_OWN}) {_FEW_WORDS}{_CARS}",
            r"(?:i|we) drive an? (?!lot\b|bit\b)\w+",
        ),
        rf"\b{_CARS}\b",
    ),
    Need(
        "phone",
        _either(_together(r"my (?:smart|cell ?)?phone(?! (?:number|bill|call))", _DEVICE_TASK)),
        _owning("phone", _PHONES),
        rf"\b(?:{_PHONES}|ios)\b",
    ),
    Need(
        "computer",
        _either(_together(r"my (?:computer|laptop|pc|desktop|operating system)", _DEVICE_TASK)),
        _owning("(?:computer|laptop|pc|desktop)", _COMPUTERS),
        rf"\b{_COMPUTERS}\b",
    ),
    Need(
        "pet",
        _either(rf"{_OWN} pets?(?! (?:peeve|project|name|hate))"),
        _owning("pet", _ANIMALS),
        rf"\b{_ANIMALS}\b",
    ),
    Need(
        "dog's breed",
        _either(
            _together(
                rf"{_OWN} (?:dog|puppy)",
                r"(?:how (?:much|often|far|big)|what size|breed|weigh|groom\w*|overweight)",
            )
        ),
        _owning("(?:dog|puppy)", _BREEDS),
        rf"\b{_BREEDS}s?\b",
    ),
    Need(
        "children's ages",
        _either(
            _together(
                rf"{_OWN} {_CHILD}",
                r"(?:gifts?|presents?|books?|toys?|games?|films?|movies?|activit\w+|suitable|ages?|"
                r"appropriate|old enough|bedtime|sleep|screen time|pocket money|allowance|chores|"
                r"party|read|watch|teach|explain|entertain|car seat|things to do)",
            )
        ),
        _either(
            rf"{_OWN} (?:\w+ )?{_CHILD}(?:,? \w+,?)?(?: is| are|,| "
            rf"(?:just )?turn(?:s|ed)) {_YEARS}",
            rf"(?:{_OWN}|(?:i|we) have(?: an?)?) {_NUMBER}[ -](?:year|month)[ -]old(?! {_ANIMALS})",
            rf"{_CHILD},? \(?(?:aged?|ages) {_NUMBER}",
        ),
        rf"\b{_NUMBER}[ -](?:years?|months?)[ -]old|\b(?:aged?|s?he's|s?he is) {_NUMBER}|"
        r"\btoddler|\bteen",
    ),
    Need(
        "weight",
        _either(
            r"my (?:bmi|body ?weight)|for my (?:weight|size)(?! loss)|am i (?:over|under)weight",
            r"how (?:many calories|much protein) (?:should|do) i",
        ),
        _either(rf"(?:i weigh|my weight is|{_I_AM}) (?:\w+ )?\d+ ?(?:kg|kilos?|lbs?|pounds|stone)"),
        r"\d ?(?:kg|kilos?|lbs?|pounds|stone)\b",
    ),
    Need(
        "height",
        _either(r"my (?:bmi|height)|what size (?:bike|bicycle|frame|skis) (?:should|do) i"),
        _either(rf"(?:my height is|{_I_AM}) (?:\w+ )?\d[\d.]{{0,3}} ?(?:cm|m|ft|foot|feet|'\d*)"),
        r"\d ?(?:cm|ft|foot|feet)\b|\d'\d",
    ),
)


def missing_details(question: str) -> list[Need]:
    """The details that would change the answer, and that the question leaves out."""
    plain = _plain(question)
    return [need for need in _NEEDS if need._is_missing_from(plain)]


def _plain(text: str) -> str:
    return " ".join(fold(text).split())
