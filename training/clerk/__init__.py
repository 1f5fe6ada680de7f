"""The clerk's training data, and the script that trains it."""
