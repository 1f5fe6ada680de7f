"""The flags of the live panel."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from benchmarks.run import Item
from benchmarks.tradeoff.asking import TIMEOUT
from benchmarks.tradeoff.live import Live
from benchmarks.tradeoff.people import pairs
from inglenook_bridge import ConfigError, Endpoint

_SERVER_KEY, _JUDGE_KEY = "INGLENOOK_API_KEY", "INGLENOOK_JUDGE_API_KEY"
_SIZES = {"sample": 25, "options": 8, "max_tokens": 400}
_NAMES = ("server", "model", "judge", "judge_model", "server_pid", *_SIZES)
_MOST_OPTIONS, _MOST_TOKENS = 16, 4000


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the live panel of tradeoff").add_argument
    add("--server", metavar="URL", help=f"OpenAI-compatible; its key is read from {_SERVER_KEY}")
    add("--model", metavar="NAME", help="the server's model")
    add("--judge", metavar="URL", help=f"by default the server; its key is read from {_JUDGE_KEY}")
    add("--judge-model", metavar="NAME", help="by default the server's model")
    add("--sample", type=_count, metavar="N", help="how many pairs to ask (25)")
    add("--options", type=_count, metavar="N", help="in a draft (8)")
    add("--max-tokens", type=_count, metavar="N", help="for prose, and for each option (400)")
    add("--server-pid", type=_count, metavar="PID", help="on Linux, to read its processor time")


def take_flags(arguments: Item) -> Live | None:
    """Removes them from `arguments`. Without any there is no live panel."""
    given = {name: value for name in _NAMES if (value := arguments.pop(name)) is not None}
    if not given:
        return None
    if arguments["name"] != "tradeoff" or not {"server", "model"} <= given.keys():
        sys.exit("error: the live panel is part of `tradeoff`, and needs --server and --model.")
    sizes = {name: given.get(name, default) for name, default in _SIZES.items()}
    limits = {"sample": len(pairs()), "options": _MOST_OPTIONS, "max_tokens": _MOST_TOKENS}
    for name, most in limits.items():
        if sizes[name] > most:
            sys.exit(f"error: --{name.replace('_', '-')} is at most {most}.")
    if (pid := given.get("server_pid")) and not Path(f"/proc/{pid}/stat").exists():
        sys.exit("error: --server-pid names no process in /proc.")
    # The server's key never goes to a judge at another address.
    judge_key = _JUDGE_KEY if "judge" in given else _SERVER_KEY
    judge_model = given.get("judge_model", given["model"])
    return Live(
        server=_endpoint("server", given["server"], given["model"], _SERVER_KEY),
        judge=_endpoint("judge", given.get("judge", given["server"]), judge_model, judge_key),
        server_pid=pid,
        **sizes,
    )


def _endpoint(flag: str, url: str, model: str, key_variable: str) -> Endpoint:
    try:
        return Endpoint(url, model, os.environ.get(key_variable) or None, timeout=TIMEOUT)
    except ConfigError as error:
        sys.exit(f"error: --{flag}: {error}")


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ArgumentTypeError("it must be a whole number above zero")
    return int(text)
