"""The local models: what they are, how they are fetched, and how they are run.

Importing this package loads no native library. Each runner is imported when it is first used.
"""

from inglenook.models.config import ModelInfo, Models
from inglenook.models.interfaces import (
    Embedder,
    Entity,
    Generation,
    LanguageModel,
    Message,
    NameTagger,
    Reranker,
    TaggedWord,
    TextEmbedder,
)
from inglenook.models.loading import (
    load_clerk,
    load_critic,
    load_embedder,
    load_language_model,
    load_name_tagger,
    load_reader,
    load_reranker,
    wipe_model_state,
)

__all__ = [
    "Embedder",
    "Entity",
    "Generation",
    "LanguageModel",
    "Message",
    "ModelInfo",
    "Models",
    "NameTagger",
    "Reranker",
    "TaggedWord",
    "TextEmbedder",
    "load_clerk",
    "load_critic",
    "load_embedder",
    "load_language_model",
    "load_name_tagger",
    "load_reader",
    "load_reranker",
    "wipe_model_state",
]
