"""The methods of `Assistant` that concern tools."""

from inglenook.turn import Settings
from inglenook.turn.transcripts import IncognitoTranscript, StoredTranscript


class Acting:
    _settings: Settings
    _transcript: StoredTranscript | IncognitoTranscript
