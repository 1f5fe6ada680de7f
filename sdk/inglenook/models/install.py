"""Pulling one model: lock, download, convert, then install by a single rename."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import filelock
import httpx

from inglenook.errors import ModelError
from inglenook.models import hub
from inglenook.models.catalogue import CatalogueModel, HubModel, Pullable, RemoteFile
from inglenook.models.folder import GGUF_FILE, ModelPaths, is_intact, paths_of, write_manifest
from inglenook.models.hanging_up import hanging_up_on
from inglenook.progress import OnProgress, Progress, raise_if_cancelled

_LOCK_POLL_SECONDS = 0.2


class _Reporter:
    """Passes progress on to the caller, and notices cancellation at each report."""

    def __init__(self, name: str, progress: OnProgress | None, cancel: Event | None) -> None:
        self._name = name
        self._progress = progress
        self.cancel = cancel

    def __call__(self, verb: str, done: int, total: int) -> None:
        if self._progress is not None:
            self._progress(Progress(f"{verb} {self._name}", done, total))
        raise_if_cancelled(self.cancel)


def install(
    model: Pullable, folder: Path, progress: OnProgress | None, cancel: Event | None
) -> None:
    raise_if_cancelled(cancel)
    paths = paths_of(folder, model)
    # Checked before anything is written, so that a complete folder may be read-only.
    if is_intact(paths.installed, check_hashes=True) and not paths.partial.exists():
        return
    report = _Reporter(model.name, progress, cancel)
    try:
        with _exclusive(paths.lock, report):
            if not is_intact(paths.installed, check_hashes=True):
                _build_and_install(model, paths, report)
            shutil.rmtree(paths.partial, ignore_errors=True)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ModelError(
                f"The disk that holds {folder} is too full for {model.name}. "
                "Free some space, then pull again to resume."
            ) from error
        raise ModelError(f"Could not install {model.name} in {folder}: {error}") from error


@contextmanager
def _exclusive(path: Path, report: _Reporter) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path)
    while True:
        try:
            lock.acquire(timeout=_LOCK_POLL_SECONDS)
            break
        except filelock.Timeout:
            report("Waiting for another pull of", 0, 1)
    try:
        yield
    finally:
        lock.release()


def _build_and_install(model: Pullable, paths: ModelPaths, report: _Reporter) -> None:
    sources, staging = paths.partial / "sources", paths.partial / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    sources.mkdir(parents=True, exist_ok=True)
    staging.mkdir()
    try:
        with hub.open_client() as client, hanging_up_on(report.cancel, client):
            if isinstance(model, HubModel):
                file = hub.look_up(client, model)
                _download(client, model, {sources / GGUF_FILE: file}, report)
                (sources / GGUF_FILE).replace(staging / GGUF_FILE)
            else:
                _download(client, model, {sources / f.path: f for f in model.files}, report)
                _convert(model, sources, staging, report)
        write_manifest(staging, source=f"{model.repository}@{model.revision}")
        _flush(list(staging.iterdir()))
        if paths.installed.exists():
            shutil.rmtree(paths.installed)  # It is damaged, or we would not be here.
        staging.rename(paths.installed)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _download(
    client: httpx.Client, model: Pullable, files: dict[Path, RemoteFile], report: _Reporter
) -> None:
    total = sum(file.size for file in files.values())
    present = sum(target.stat().st_size for target in files if target.exists())
    # Every converted model is under six tenths of the size of its sources.
    converted = total * 6 // 10 if isinstance(model, CatalogueModel) else 0
    _require_space(next(iter(files)).parent, total - present + converted, model.name)
    finished = 0

    def on_bytes(done: int) -> None:
        report("Downloading", finished + done, total)

    for target, file in files.items():
        url = hub.file_url(model.repository, model.revision, file.path)
        hub.Download(client, url, file, target, on_bytes, report.cancel).run()
        finished += file.size


def _require_space(directory: Path, needed: int, name: str) -> None:
    free = shutil.disk_usage(directory).free
    if free < needed:
        raise ModelError(
            f"The disk is too full for {name}: pulling it needs {needed / 1e6:,.0f} MB, and "
            f"{free / 1e6:,.0f} MB are free. Free some space, or move INGLENOOK_MODELS."
        )


def _convert(model: CatalogueModel, sources: Path, staging: Path, report: _Reporter) -> None:
    def on_step(done: int, total: int) -> None:
        report("Converting", done, total)

    if model.format == "onnx-int8":
        from inglenook.models.convert.bert import convert_bert

        on_step(0, 1)
        convert_bert(sources, staging)
        on_step(1, 1)
    else:
        from inglenook.models.convert.smollm import convert_smollm

        convert_smollm(sources, staging / GGUF_FILE, model.format, on_step)


def _flush(files: Sequence[Path]) -> None:
    """Without this, a power cut could leave the rename on disk but not the contents."""
    for path in files:
        with path.open("r+b") as file:
            os.fsync(file.fileno())
