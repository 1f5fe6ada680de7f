"""The small fine-tuned model that says which words fill which blank of a form."""
