"""Copying installed models, with their licences, into a folder that an installer can ship."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from inglenook.errors import InputError, ModelError, ModelMissingError
from inglenook.models.attribution import LICENCES, notice_for
from inglenook.models.catalogue import Pullable
from inglenook.models.folder import is_intact, paths_of
from inglenook.progress import Pace

_NOTICE_FILE = "NOTICE.txt"


def export_models(models: Sequence[Pullable], source: Path, target: Path, pace: Pace) -> None:
    """Fills `target`, which must be new or empty. After a failure it is empty."""
    for model in models:
        if not paths_of(source, model).installed.exists():
            raise ModelMissingError(f"The model {model.name} is not installed. {_advice(model)}")
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target} already exists. Give a new or an empty folder.")
        target.mkdir(parents=True, exist_ok=True)
        try:
            _fill(target, models, source, pace)
        except BaseException:
            _clear(target, models)
            raise
    except OSError as error:
        raise ModelError(f"Could not export to {target}: {error.strerror}.") from error


def _fill(target: Path, models: Sequence[Pullable], source: Path, pace: Pace) -> None:
    (target / _NOTICE_FILE).write_text(notice_for(models), encoding="utf-8")
    _copy_files(LICENCES, target / LICENCES.name)
    for model in pace.over("Exporting models", models):
        copy = paths_of(target, model).installed
        _copy_files(paths_of(source, model).installed, copy)
        if not is_intact(copy, check_hashes=True):
            raise ModelError(f"The model {model.name} is damaged. {_advice(model)}")


def _copy_files(source: Path, target: Path) -> None:
    """Permissions are not copied: the source may be private to one user."""
    target.mkdir()
    for file in source.iterdir():
        if file.is_file():
            shutil.copyfile(file, target / file.name)


def _clear(target: Path, models: Sequence[Pullable]) -> None:
    for folder in (LICENCES.name, *(model.folder_name for model in models)):
        shutil.rmtree(target / folder, ignore_errors=True)
    (target / _NOTICE_FILE).unlink(missing_ok=True)


def _advice(model: Pullable) -> str:
    return f"Run `inglenook models pull {model.name}`."
