"""The modes, in the user's terms."""

from typing import Literal

Mode = Literal["local", "blind", "cover", "anonymized", "steer"]

NAMES = {
    "local": "On device",
    "blind": "Blind",
    "cover": "Cover",
    "anonymized": "Anonymized",
    "steer": "Steer",
}
PROMISES = {
    "local": "Nothing leaves this device.",
    "blind": "The message leaves with private details masked, and nothing from memory is added.",
    "cover": "The masked message leaves with four stock preferences, one of them close to yours.",
    "anonymized": "The masked message leaves with the preferences that bear on it, masked too.",
    "steer": "The masked message leaves, then the words this device corrects as the server writes.",
}
