"""`Models`: which local models an app uses, and where they are kept."""

import builtins
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from types import EllipsisType
from typing import Literal

import platformdirs

from inglenook import checks
from inglenook.calls import paced
from inglenook.errors import InputError
from inglenook.models.catalogue import (
    CATALOGUE,
    DEFAULT_LANGUAGE_MODEL,
    EMBEDDER,
    HUB_PREFIX,
    LANGUAGE_MODEL_PURPOSE,
    NAME_TAGGER,
    RERANKER,
    CatalogueModel,
    Pullable,
    find_model,
)
from inglenook.models.folder import bytes_in, is_intact, paths_of
from inglenook.models.interfaces import Embedder
from inglenook.models.keeping import unload_idle
from inglenook.progress import OnProgress

_State = Literal["installed", "partial", "missing"]


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """One row of `Models.list()`.

    `download_bytes` is 0 and `licence` is "unknown" for a model from outside the catalogue.
    "partial" means interrupted or damaged. `default` says whether `pull()` fetches it.
    """

    name: str
    purpose: str
    licence: str
    download_bytes: int
    installed_bytes: int
    state: _State
    default: bool


@dataclass(frozen=True, slots=True, init=False)
class Models:
    """Which local models to use. Making one loads nothing and downloads nothing.

    `folder` defaults to `$INGLENOOK_MODELS`, else to the user's data folder.

    `language_model` is a catalogue name, the path of a GGUF file, a hub reference
    (`hf:owner/repo/file.gguf@revision`), or `None` to run without one. It defaults to
    `$INGLENOOK_LANGUAGE_MODEL`, else to "smollm2-1.7b".

    `embedder` replaces the built-in embedding model. `adapter` is the path of a GGUF LoRA adapter
    for the language model. With `latent_memory`, that model's state for the profile is kept in
    the store, so that local answers start sooner.

    While a `Memory` is open, a model that has not been used for `unload_after` seconds leaves RAM.
    `None` keeps it.
    """

    folder: Path
    language_model: str | Path | None
    embedder: Embedder | None
    adapter: Path | None
    latent_memory: bool
    unload_after: float | None

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        language_model: str | os.PathLike[str] | EllipsisType | None = ...,
        embedder: Embedder | None = None,
        adapter: str | os.PathLike[str] | None = None,
        latent_memory: bool = False,
        unload_after: float | None = 600,
    ) -> None:
        if language_model is ...:
            language_model = os.environ.get("INGLENOOK_LANGUAGE_MODEL") or DEFAULT_LANGUAGE_MODEL
        if embedder is not None:
            _check_embedder(embedder)
        object.__setattr__(self, "folder", _absolute(folder or _default_folder()))
        object.__setattr__(self, "language_model", _parse_language_model(language_model))
        object.__setattr__(self, "embedder", embedder)
        if adapter is not None and self.language_model is None:
            raise InputError("An adapter needs a language model.")
        object.__setattr__(self, "adapter", None if adapter is None else _absolute(adapter))
        object.__setattr__(self, "latent_memory", checks.flag(latent_memory, "`latent_memory`"))
        object.__setattr__(self, "unload_after", _checked_seconds(unload_after))

    def pull(
        self,
        names: str | Iterable[str] | None = None,
        *,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> None:
        """Downloads, checks and installs the named models; by default, all that are in use.

        An intact model is left alone, a damaged one is replaced, and an interrupted download
        carries on where it stopped.
        """
        # Imported here so that nothing but a pull loads the code that can open a connection.
        from inglenook.models.install import install

        if names is None:
            names = _names_in_use(self)
        elif isinstance(names, str):
            names = [names]
        with paced(progress, cancel):
            for model in [find_model(name) for name in names]:
                install(model, self.folder, progress, cancel)

    def load(self, *, progress: OnProgress | None = None, cancel: Event | None = None) -> None:
        """Loads the models now, so that the first question need not. It downloads nothing."""
        from inglenook.models.loading import load_all  # which imports this module

        with paced(progress, cancel):
            load_all(self)

    def unload(self) -> None:
        """Frees every model in the process, each as soon as no call is using it."""
        unload_idle(0)

    def list(self) -> builtins.list[ModelInfo]:
        """The catalogue, then the app's own language model if it has one. Uses no network."""
        in_use = _names_in_use(self)
        rows = [
            _describe(find_model(name), self.folder, default=name in in_use)
            for name in dict.fromkeys([*CATALOGUE, *in_use])
        ]
        if isinstance(self.language_model, Path):
            rows.append(_describe_file(self.language_model))
        return rows


def _default_folder() -> str | Path:
    data_folder = platformdirs.user_data_path("inglenook", appauthor=False)
    return os.environ.get("INGLENOOK_MODELS") or data_folder / "models"


def _checked_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if isinstance(seconds, int | float) and not isinstance(seconds, bool) and seconds >= 1:
        return seconds
    raise InputError("`unload_after` must be at least 1 second, or None.")


def _absolute(path: str | os.PathLike[str]) -> Path:
    return checks.path(path, "A model's path")


def _parse_language_model(choice: str | os.PathLike[str] | None) -> str | Path | None:
    if choice is None:
        return None
    if not isinstance(choice, str):
        return _absolute(choice)
    if choice.lower() == "none":
        return None
    if choice.startswith(HUB_PREFIX):
        return find_model(choice).name
    names = [name for name, model in CATALOGUE.items() if model.purpose == LANGUAGE_MODEL_PURPOSE]
    if choice in names:
        return choice
    if choice.lower().endswith(".gguf") or Path(choice).is_file():
        return _absolute(choice)
    raise InputError(
        f"Unknown language model {choice!r}. Give one of {', '.join(names)}, the path of a GGUF "
        "file, or hf:owner/repo/file.gguf@revision."
    )


def _check_embedder(embedder: object) -> None:
    name = getattr(embedder, "name", None)
    if not (isinstance(name, str) and name and callable(getattr(embedder, "embed", None))):
        raise InputError("An embedder needs a `name` and an `embed(texts, *, query)` method.")
    max_chars = getattr(embedder, "max_chars", None)
    if max_chars is not None and not (isinstance(max_chars, int) and max_chars > 0):
        raise InputError("An embedder's `max_chars` must be a positive integer.")


def _names_in_use(models: Models) -> list[str]:
    names = [RERANKER, NAME_TAGGER]
    if models.embedder is None:
        names.insert(0, EMBEDDER)
    if isinstance(models.language_model, str):
        names.append(models.language_model)
    return names


def _describe(model: Pullable, folder: Path, *, default: bool) -> ModelInfo:
    paths = paths_of(folder, model)
    installed_bytes = bytes_in(paths.installed)
    state: _State = "missing"
    if is_intact(paths.installed, check_hashes=False):
        state = "installed"
    elif installed_bytes or bytes_in(paths.partial):
        state = "partial"
    purpose, licence, download_bytes = LANGUAGE_MODEL_PURPOSE, "unknown", 0
    if isinstance(model, CatalogueModel):
        purpose, licence = model.purpose, model.licence
        download_bytes = sum(file.size for file in model.files)
    return ModelInfo(model.name, purpose, licence, download_bytes, installed_bytes, state, default)


def _describe_file(path: Path) -> ModelInfo:
    exists = path.is_file()
    return ModelInfo(
        name=str(path),
        purpose=LANGUAGE_MODEL_PURPOSE,
        licence="unknown",
        download_bytes=0,
        installed_bytes=path.stat().st_size if exists else 0,
        state="installed" if exists else "missing",
        default=False,
    )
