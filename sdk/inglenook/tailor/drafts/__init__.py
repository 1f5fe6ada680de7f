"""Reading a draft as it arrives, whatever shape the server gave it."""

from inglenook.tailor.drafts.items import offers_choices, surviving_items
from inglenook.tailor.drafts.options import Option
from inglenook.tailor.drafts.reader import DraftReader, options_in

__all__ = ["DraftReader", "Option", "offers_choices", "options_in", "surviving_items"]
