"""Threads, widgets and the theme. Little here is particular to Inglenook."""
