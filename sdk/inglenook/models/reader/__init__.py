"""The small fine-tuned model that finds statements in messages, and compares statements."""
