"""How much a server may make us read. docs/remotes.md states these."""

MIB = 1024 * 1024

MAX_TEXT_CHARS = 1_000_000
MAX_CALLS = 128
# One line, one event or one unstreamed reply. Fits the longest text at six bytes a character.
MAX_MESSAGE_BYTES = 8 * MIB
# Before and after decompression. A streamed token costs about 300 bytes of framing.
MAX_TOTAL_BYTES = 32 * MIB
MAX_ERROR_BYTES = 64 * 1024

# How long to wait for what is only nice to have: token counts, or the details of an error.
GRACE_SECONDS = 2.0
