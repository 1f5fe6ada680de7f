"""Fits the weights behind topics and query expansion."""
