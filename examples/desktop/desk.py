"""What the pages share while the store is unlocked."""

from dataclasses import dataclass, field

from inglenook import Answer, InputError, Memory, Remote

from .settings import Server, Settings
from .ui.jobs import Jobs


@dataclass
class Desk:
    """`answers` are those given since unlocking: the store keeps their text, not their reasons."""

    memory: Memory
    settings: Settings
    remote: Remote | None = None
    api_key: str | None = field(default=None, repr=False)
    answers: dict[str, Answer] = field(default_factory=dict, repr=False)
    jobs: Jobs = field(default_factory=Jobs)

    def connect(self, server: Server | None) -> str:
        """Takes up the saved remote, off the GUI thread. Returns what stands in the way, if any."""
        if server is None:
            return ""
        if server.has_key:
            self.api_key = self.settings.load_key(server)
            if self.api_key is None:
                return "Enter your API key in Settings to use the remote model."
        try:
            self.remote = server.remote(self.api_key)
        except InputError as error:
            return f"Check the remote model in Settings. {error}"
        return ""
