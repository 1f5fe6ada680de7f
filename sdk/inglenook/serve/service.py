"""`Service`: what the routes share. It holds one store, which may be locked or not yet made."""

import os
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal

from fastapi import Depends, Request

from inglenook.answers import Answer
from inglenook.assistant import Assistant
from inglenook.errors import InputError, LockedError
from inglenook.memory import Memory
from inglenook.models import Models
from inglenook.privacy import Policy, Remote
from inglenook.records import Mode
from inglenook.serve.background import BackgroundLearning
from inglenook.serve.recent import RecentAnswers

State = Literal["absent", "locked", "unlocked"]

_DEFAULT_MASKING = {"redaction": "standard", "allow": (), "always_hide": (), "never_hide": ()}
_ADVICE: dict[State, str] = {
    "absent": "There is no store yet. Make one with POST /api/create, or with `inglenook init`.",
    "locked": "The store is locked. Unlock it with POST /api/unlock, or start `inglenook serve` "
    "with INGLENOOK_PASSPHRASE set.",
}


class Service:
    """`settings` are keyword arguments for every Assistant. Threads may share it."""

    def __init__(
        self,
        store: Path,
        *,
        models: Models | None = None,
        remote: Remote | None = None,
        mode: Mode | None = None,
        settings: Mapping[str, Any] | None = None,
        learn: bool = False,
    ) -> None:
        self.store = store
        self.models = models or Models()
        self.remote = remote
        self.mode: Mode = mode or ("blind" if remote else "local")
        self._settings = dict(settings or {})
        self._check_settings()
        self.answers = RecentAnswers()
        self.learning = BackgroundLearning(enabled=learn)
        self._memory: Memory | None = None
        self._changing = Lock()

    @property
    def state(self) -> State:
        if self._memory is not None:
            return "locked" if self._memory.locked else "unlocked"
        is_empty = self.store.is_dir() and not any(self.store.iterdir())
        return "absent" if is_empty or not os.path.lexists(self.store) else "locked"

    @property
    def advice(self) -> str | None:
        """What must be done before the memory can be used."""
        return _ADVICE.get(self.state)

    @property
    def memory(self) -> Memory:
        if self._memory is None or self._memory.locked:
            raise LockedError(self.advice or _ADVICE["locked"])
        return self._memory

    def missing_models(self) -> list[str]:
        """The names of those that are in use but not installed."""
        own = str(self.models.language_model)
        in_use = [model for model in self.models.list() if model.default or model.name == own]
        return [model.name for model in in_use if model.state != "installed"]

    def assistant(self, **overrides: Any) -> Assistant:
        """One with the command's settings, but for each override that is not None."""
        given = {name: value for name, value in overrides.items() if value is not None}
        self._check_mode(given.get("mode", self.mode))
        return Assistant(
            self.memory, **{"remote": self.remote, "mode": self.mode, **self._settings, **given}
        )

    def keep(self, answer: Answer, *, stored: bool = True) -> None:
        """Holds an answer in RAM for the "why" route. An incognito one is not `stored`."""
        self.answers.keep(answer, stored=stored)
        if self.state != "unlocked":  # it was finished just as the store was locked
            self.answers.clear()

    def create(self, **secrets: Any) -> str:
        """Makes the store, leaves it unlocked, and returns its recovery code."""
        with self._changing:
            memory = Memory.create(self.store, models=self.models, **secrets)
            self._adopt(memory)
            return memory.keys.new_recovery_code()

    def unlock(self, **secret: Any) -> None:
        with self._changing:
            if self._memory is not None:
                self._memory.unlock(**secret)
                self.learning.attach(self._memory)
            elif self.state == "absent":
                raise LockedError(_ADVICE["absent"])
            else:
                self._adopt(Memory.open(self.store, models=self.models, **secret))

    def lock(self) -> None:
        with self._changing:
            self.learning.detach()
            if self._memory is not None:
                self._memory.lock()
            self.answers.clear()

    def close(self) -> None:
        with self._changing:
            self._release()

    def _adopt(self, memory: Memory) -> None:
        self._release()  # there is one already only if its folder was deleted under us
        self._memory = memory
        self.learning.attach(memory)

    def _release(self) -> None:
        self.learning.detach()
        memory, self._memory = self._memory, None
        if memory is not None:
            memory.close()
        self.answers.clear()

    def _check_settings(self) -> None:
        """Now, because the first Assistant may be made long after the command has started."""
        masking = {name: self._settings.get(name, each) for name, each in _DEFAULT_MASKING.items()}
        Policy.checked(mode=self.mode, **masking)
        self._check_mode(self.mode)

    def _check_mode(self, mode: object) -> None:
        if mode != "local" and self.remote is None:
            raise InputError(
                "Every mode but local needs --remote and --model on `inglenook serve`."
            )


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


ServiceDep = Annotated[Service, Depends(_service_of)]
