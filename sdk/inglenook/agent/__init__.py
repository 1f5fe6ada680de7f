"""Adapting to one person beyond the critic's verdicts: persona, plans, questions and the ranker."""

from inglenook.agent.adapter import Adapter
from inglenook.agent.persona import Persona
from inglenook.agent.ranker import with_comparisons
from inglenook.agent.traits import Told

__all__ = ["Adapter", "Persona", "Told", "with_comparisons"]
