"""The pieces of which addresses are made, as patterns."""

from inglenook.detect.identifiers.cues import any_of
from inglenook.detect.words import FUNCTION_WORDS

_MEASURES = """(?:minute|min|hour|day|week|month|year|mile|km|foot|metre|meter|lane|star|point)s?
    feet percent times mpg mph bits bytes dollars euros"""
NOT_A_NAME = any_of(" ".join(sorted(FUNCTION_WORDS - {"s", "d"})) + " " + _MEASURES)
ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)"
WORD = r"[^\W\d_][\w'-]{0,30}+"
NAME_WORD = rf"(?:(?!(?i:{NOT_A_NAME})(?![\w'-])){WORD}|{ORDINAL})"
CAPITALISED = rf"(?:[^\W\d_a-zß-ÿа-яα-ώıłđ][\w'.-]{{0,24}}+|{ORDINAL})"
NUMBER = r"\d{1,5}[a-zA-Z]?(?:[-/]\d{1,5}[a-zA-Z]?){0,2}(?!\w|[.,:]\d)"
HOUSE = rf"(?<![\w$€£])(?<!\d[.,:]){NUMBER}(?: 1/2| (?i:bis|ter))?,? "

_FLAT_WORD = any_of(
    """apt apartment appt app apto flat suite ste unit floor fl room rm building bldg block blk
    tower level plot villa house door sector phase piso planta depto etage wohnung
    sala andar lok кв"""
)
FLAT = (
    rf"(?i:(?:{_FLAT_WORD}\.? ?(?:#|no\.? ?)?|# ?)(?:[a-z]-?)?\d{{1,5}}(?:[-/]?[a-z\d]{{1,3}})?|"
    rf"(?:apt|flat|unit|suite|block|tower)\.? [b-h]|"
    rf"(?:{ORDINAL}|ground|first|second|third|top) (?:floor|fl))(?![\w'])"
)
UK_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b"
CANADIAN_POSTCODE = r"[A-Z]\d[A-Z] ?\d[A-Z]\d\b"
POSTCODE = (
    rf"(?:(?i:{UK_POSTCODE}|{CANADIAN_POSTCODE}|[a-z]\d\d [a-z](?=[a-z]{{0,2}}\d)[a-z\d]{{3}})|"
    r"\d{5}-\d{3,4}|\d{4}-\d{3}|\d{3}-\d{4}|\d\d-\d{3}|\d{3} \d{2,3}(?![ -]\d)|"
    r"\d{4} ?(?:[A-Z]{2}|(?!am|pm|in|on|at|or|to|is|by|if|so)[a-z]{2})|"
    r"(?:[A-Z]{1,2}-)?\d{5,6}|(?:[A-Z]{1,2}-)?\d{4}(?! \d{3}))(?!\w|[-/.,:]\d)"
)
STATE = any_of(
    """AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
    NM NY NC ND OH OK OR PA PR RI SC SD TN TX UT VT VA WA WV WI WY NSW VIC QLD TAS ACT"""
)
# Between the parts. A new line may be indented, quoted or bulleted.
BREAK = r"(?:\.?[ ,]{0,3}(?:\n[^\w\n(+]{0,12}+){1,2}|\.?[ ]?,[ ]{0,2}| [-|·•] |<br ?/?>|\\n)"
