"""One conversation, and the account of each answer."""
