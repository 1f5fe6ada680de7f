"""Chats as `observe` takes them, and what a new memory learns from one."""

from collections.abc import Iterable

from benchmarks.replay import throwaway_memory
from benchmarks.run import Item
from inglenook import Memory, Record

PROFILE = ("preference", "fact")


def alternating(texts: Iterable[str]) -> list[Item]:
    """The user speaks first."""
    return [
        {"role": "assistant" if number % 2 else "user", "content": text}
        for number, text in enumerate(texts)
    ]


def prefeval_chat(item: Item) -> list[Item]:
    """The conversation of an implicit item, in either form."""
    turns = item["conversation"]
    if "user_selection" in turns:
        keys = ("query", "assistant_options", "user_selection", "assistant_acknowledgment")
        return alternating(turns[key] for key in keys)
    return alternating(turn[role] for turn in turns.values() for role in ("user", "assistant"))


def persona_chat(item: Item, user: int) -> list[Item]:
    return [
        {"role": "user" if speaker == user else "assistant", "content": text}
        for speaker, text in item["turns"]
    ]


def users_turns(chat: Iterable[Item]) -> list[str]:
    return [message["content"] for message in chat if message["role"] == "user"]


def about_the_user(memory: Memory) -> list[Record]:
    return [record for record in memory.records(PROFILE) if record.subject == "user"]


def learned_from(chat: list[Item]) -> list[Item]:
    """The current preferences and facts, each with the numbers of the messages it came from."""
    with throwaway_memory() as memory:
        messages = memory.observe(chat)
        memory.learn()
        return [
            {
                "text": record.text,
                "kind": record.kind,
                "subject": record.subject,
                "sources": [at for at, each in enumerate(messages) if each.id in record.sources],
            }
            for record in memory.records(PROFILE)
        ]
