"""What may leave the device. The gate is the only way out."""

from inglenook.privacy.gate import Consent, Gate, Passage
from inglenook.privacy.outcomes import Held, Reply
from inglenook.privacy.policy import Policy
from inglenook.privacy.remote import Remote
from inglenook.privacy.requests import Outgoing, Request

__all__ = ["Consent", "Gate", "Held", "Outgoing", "Passage", "Policy", "Remote", "Reply", "Request"]
