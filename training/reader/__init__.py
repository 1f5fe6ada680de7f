"""The reader's training data, and the script that trains it."""
