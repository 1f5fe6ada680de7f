"""Loads each model on first use, for the whole process to share. Nothing here downloads."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from inglenook.errors import ModelError, ModelMissingError
from inglenook.models.catalogue import EMBEDDER, NAME_TAGGER, RERANKER, find_model
from inglenook.models.config import Models
from inglenook.models.folder import GGUF_FILE, is_intact, paths_of
from inglenook.models.interfaces import (
    Clerk,
    Critic,
    LanguageModel,
    NameTagger,
    Reader,
    Reranker,
    TextEmbedder,
)
from inglenook.models.keeping import Loaded

if TYPE_CHECKING:
    from inglenook.models.llama.model import LlamaLanguageModel

_embedders: Loaded[TextEmbedder] = Loaded("embedder")
_rerankers: Loaded[Reranker] = Loaded("reranker")
_name_taggers: Loaded[NameTagger] = Loaded("name finder")
_critics: Loaded[Critic] = Loaded("critic")
_readers: Loaded[Reader] = Loaded("reader")
_clerks: Loaded[Clerk] = Loaded("clerk")
_language_models: Loaded[LlamaLanguageModel] = Loaded("language model")


def load_embedder(models: Models) -> TextEmbedder:
    if models.embedder is not None:
        from inglenook.models.embedding import AppEmbedder

        return AppEmbedder(models.embedder)

    def load() -> TextEmbedder:
        directory = _checked_encoder(models, EMBEDDER)
        from inglenook.models.e5 import E5Embedder

        return E5Embedder(directory)

    return _embedders.get(_directory(models, EMBEDDER), load)


def load_reranker(models: Models) -> Reranker:
    def load() -> Reranker:
        directory = _checked_encoder(models, RERANKER)
        from inglenook.models.reranking import CrossEncoderReranker

        return CrossEncoderReranker(directory)

    return _rerankers.get(_directory(models, RERANKER), load)


def load_name_tagger(models: Models) -> NameTagger:
    def load() -> NameTagger:
        directory = _checked_encoder(models, NAME_TAGGER)
        from inglenook.models.tagging import BertNameTagger

        return BertNameTagger(directory)

    return _name_taggers.get(_directory(models, NAME_TAGGER), load)


def load_critic() -> Critic:
    """It ships in the package, so it is never missing."""
    from inglenook.models.critic.runner import WEIGHTS, OnnxCritic

    return _critics.get(WEIGHTS, OnnxCritic)


def load_reader() -> Reader:
    """It ships in the package too."""
    from inglenook.models.reader.runner import WEIGHTS, OnnxReader

    return _readers.get(WEIGHTS, OnnxReader)


def load_clerk() -> Clerk:
    """So does this. Only an app with tools needs it, so `load_all` leaves it out."""
    from inglenook.models.clerk.runner import WEIGHTS, OnnxClerk

    return _clerks.get(WEIGHTS, OnnxClerk)


def load_language_model(models: Models) -> LanguageModel | None:
    """`None` only if the app chose to run without a language model."""
    choice = models.language_model
    if choice is None:
        return None
    path = language_model_file(models, choice)

    def load() -> LlamaLanguageModel:
        if isinstance(choice, str):
            # Hashing a gigabyte would slow every start. `pull` does it.
            _check(models, choice, f"inglenook models pull {choice}", check_hashes=False)
        elif not path.is_file():
            raise ModelMissingError(
                f"There is no language model at {path}. Correct the path, or leave it out and "
                "run `inglenook models pull` for the default one."
            )
        from inglenook.models.llama.model import LlamaLanguageModel

        name = choice if isinstance(choice, str) else path.name
        return LlamaLanguageModel(path, name, models.adapter)

    return _language_models.get((path, models.adapter), load)


def language_model_file(models: Models, choice: str | Path) -> Path:
    return choice if isinstance(choice, Path) else _directory(models, choice) / GGUF_FILE


def load_all(models: Models) -> None:
    """All but the reranker, which only a search that asks for it uses."""
    load_embedder(models)
    load_name_tagger(models)
    load_critic()
    load_reader()
    load_language_model(models)


def wipe_model_state() -> None:
    """Makes every loaded language model forget what it has read. Waits for one step at most."""
    for model in list(_language_models.models.values()):
        model.wipe()


def _directory(models: Models, name: str) -> Path:
    return paths_of(models.folder, find_model(name)).installed


def _checked_encoder(models: Models, name: str) -> Path:
    _check(models, name, "inglenook models pull", check_hashes=True)
    return _directory(models, name)


def _check(models: Models, name: str, command: str, *, check_hashes: bool) -> None:
    directory = _directory(models, name)
    advice = f"Run `{command}`"
    if models.folder != Models(language_model=None).folder:
        advice += " with INGLENOOK_MODELS set to that folder"
    if not directory.exists():
        raise ModelMissingError(f"The model {name} is not installed in {models.folder}. {advice}.")
    if not is_intact(directory, check_hashes=check_hashes):
        raise ModelError(f"The model {name} in {models.folder} is damaged. {advice}.")
