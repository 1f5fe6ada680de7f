"""Lists of objects, such as the lines of an order: each item is read as a request of its own."""

import re
from collections.abc import Callable
from dataclasses import replace

from inglenook.actions.arguments.fields import WORDED
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage

_MAX_ITEMS = 30


def fill_lists(form: Form, passage: Passage, read: Callable[[Form, Passage], None]) -> None:
    for field in form.open("objects"):
        text = list(passage.original)
        for mention in form.spent:
            text[mention.start : mention.end] = " " * (mention.end - mention.start)
        # An item is known by its first string, so that one is looked for as keenly as a query.
        head = next((each for each in field.parts if each.sort in WORDED), None)
        parts = [replace(it, is_required=True) if it == head else it for it in field.parts]
        for piece in re.split(r",? and (?!a half)|[,;] |\. ", "".join(text))[:_MAX_ITEMS]:
            item = Form(form.tool, parts)
            if not piece.strip():
                continue
            own = Passage(piece, passage.now, passage.setting)
            read(item, own)
            for count in item.open("number"):
                if (
                    count.is_required
                    and re.search(r"(?i)\ban? ", piece)
                    and re.search("quantity|qty|count", count.name)
                ):
                    item.take(count, Mention(0, 0, "number", 1), own)
            values = {each.path[0]: item.values[each] for each in parts if each in item.values}
            if values and all(each in item.values for each in parts if each.is_required):
                form.put(field, values)
