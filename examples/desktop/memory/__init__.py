"""Seeing, correcting, importing and forgetting what is remembered."""
