"""The async forms of the smaller objects."""

import asyncio
from contextlib import suppress
from typing import Self

from inglenook import checks
from inglenook.aio.faces import Face, awaited, call
from inglenook.aio.threads import Threads
from inglenook.learning.worker import Worker
from inglenook.models import Models
from inglenook.progress import POLL_SECONDS
from inglenook.vault import Keys


class AsyncModels(Face[Models]):
    """`Models` for asyncio. Give `sync` to `AsyncMemory.open` as its `models`."""

    def __init__(self, models: Models | None = None) -> None:
        checks.optional(models, Models, "`models`")
        super().__init__(models or Models(), Threads())

    pull = awaited(Models.pull)
    load = awaited(Models.load)
    unload = awaited(Models.unload)
    list = awaited(Models.list)


class AsyncKeys(Face[Keys]):
    methods = awaited(Keys.methods)
    set_passphrase = awaited(Keys.set_passphrase)
    set_key = awaited(Keys.set_key)
    add_keychain = awaited(Keys.add_keychain)
    new_recovery_code = awaited(Keys.new_recovery_code)
    remove = awaited(Keys.remove)
    rotate = awaited(Keys.rotate)


class AsyncWorker(Face[Worker]):
    wake = awaited(Worker.wake)
    stop = awaited(Worker.stop)

    @property
    def running(self) -> bool:
        return self.sync.running

    @property
    def error(self) -> BaseException | None:
        return self.sync.error

    async def wait(self, timeout: float | None = None) -> bool:
        """As `Worker.wait`, but in slices, so that the task can be cancelled."""
        if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
            return self.sync.wait(timeout)  # which returns or refuses at once
        earlier_error = self.error
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while self.running and self.error in (None, earlier_error):
                    if await call(self._threads, self.sync.wait, (POLL_SECONDS,), {}):
                        return True
        return False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.stop()
