"""The first run, which fetches the models."""

from collections.abc import Callable
from typing import NamedTuple

from inglenook import CancelledError, Models

from ..ui.jobs import Job, Jobs
from ..ui.widgets import STRETCH, Meter, Part, button, column, frame, label, row
from ..ui.words import size
from .page import WelcomePage


class Needed(NamedTuple):
    name: str
    purpose: str
    licence: str
    size: int


def missing_models(models: Models) -> list[Needed]:
    return [
        Needed(each.name, each.purpose, each.licence, each.download_bytes)
        for each in models.list()
        if each.default and each.state != "installed"
    ]


class DownloadPage(WelcomePage):
    def __init__(
        self, jobs: Jobs, models: Models, missing: list[Needed], ready: Callable[[], object]
    ) -> None:
        super().__init__()
        self._jobs, self._models, self._ready = jobs, models, ready
        self._names = [each.name for each in missing]
        self._job: Job | None = None
        self._meter = Meter()
        total = sum(each.size for each in missing)
        self._start = button(
            f"Download {size(total)}" if total else "Download", self._pull, "primary"
        )
        self._cancel = button("Cancel", self._stop)
        self.lay_out(
            "Welcome to Inglenook",
            "It remembers you, and that memory stays on this device. First it needs the small "
            "models that do the work here.",
            frame(column(*map(_listed, missing), gap=12, pad=16), "card"),
            self._meter,
            self.trouble,
            self._start,
            self._cancel,
            label("They are fetched once. Nothing about you is sent.", "hint", centred=True),
        )
        self._cancel.hide()
        self.setFocusProxy(self._start)

    def _pull(self) -> None:
        def work(job: Job) -> None:
            progress = job.on_gui(self._meter.advance)
            self._models.pull(self._names, progress=progress, cancel=job.cancel)

        self.trouble.say()
        self._meter.begin("Connecting…")
        self._start.hide()
        self._cancel.setEnabled(True)
        self._cancel.show()
        self._job = self._jobs.run(self, work, lambda _: self._ready(), self._failed)

    def _stop(self) -> None:
        if self._job:
            self._cancel.setEnabled(False)
            self._job.cancel.set()

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, CancelledError):
            self._start.setText("Resume")
        else:
            self._start.setText("Try again")
            self.trouble.report(error)
        self._meter.hide()
        self._cancel.hide()
        self._start.show()
        self._start.setFocus()


def _listed(model: Needed) -> Part:
    what = label(model.purpose.capitalize(), "strong", wrap=False)
    amount = label(size(model.size) if model.size else "", "soft", wrap=False)
    return column(
        row(what, STRETCH, amount), label(f"{model.name} · {model.licence}", "hint"), gap=1
    )
