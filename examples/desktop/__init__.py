"""A desktop chat app with a private memory. docs/desktop.md is its guide."""
