"""What a message gives away about its writer's health, beliefs, money and the like.

`terms` finds the words, `clauses` divides the message, `ties` decides whether a word is said of
the writer, and `mending` closes the gaps. All of it reads the text alone, never the memory.
"""

from inglenook.detect.sensitive.caution import bears_on_safety, topics_of
from inglenook.detect.sensitive.finding import Disclosure, disclosed_terms, find_disclosures
from inglenook.detect.sensitive.mending import without
from inglenook.records import Topic

__all__ = [
    "Disclosure",
    "Topic",
    "bears_on_safety",
    "disclosed_terms",
    "find_disclosures",
    "topics_of",
    "without",
]
