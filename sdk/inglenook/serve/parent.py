"""Noticing that the program which started this one has gone, however it ended."""

import os
import select
import stat
import sys

_STDIN = 0


class Parent:
    """A pipe on standard input closes with its writer, even through a launcher or a shell."""

    def __init__(self) -> None:
        self._id = os.getppid()
        self._holds_pipe = _is_pipe(_STDIN)

    def is_gone(self) -> bool:
        return _has_ended(self._id) or (self._holds_pipe and _is_closed(_STDIN))


def _is_pipe(descriptor: int) -> bool:
    try:
        mode = os.fstat(descriptor).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)  # Node's pipes are sockets


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _has_ended(process_id: int) -> bool:
        try:
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        except OSError as error:
            return not isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_OBJECT_0
        finally:
            _winapi.CloseHandle(process)

    def _is_closed(descriptor: int) -> bool:
        try:
            _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))
        except OSError:
            return True
        return False

else:

    def _has_ended(process_id: int) -> bool:
        return os.getppid() != process_id  # an orphan is given another parent

    def _is_closed(descriptor: int) -> bool:
        try:
            return bool(select.select([descriptor], [], [], 0)[0]) and not os.read(descriptor, 4096)
        except OSError:
            return True
