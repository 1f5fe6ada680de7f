"""The pages before the chat: download, create and unlock."""
