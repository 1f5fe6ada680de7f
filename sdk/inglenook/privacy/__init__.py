"""What may leave the device. The gate is the only way out."""

from inglenook.privacy.extras import Extras
from inglenook.privacy.gate import Consent, Gate, Passage
from inglenook.privacy.outcomes import Held, Reply
from inglenook.privacy.policy import Policy
from inglenook.privacy.remote import Remote
from inglenook.privacy.requests import Outgoing, Request
from inglenook.privacy.resent import Past

__all__ = [
    "Consent",
    "Extras",
    "Gate",
    "Held",
    "Outgoing",
    "Passage",
    "Past",
    "Policy",
    "Remote",
    "Reply",
    "Request",
]
