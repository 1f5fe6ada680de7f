"""Bringing in other apps' exports and our own, and writing our own."""

from inglenook.importers.exporting import export
from inglenook.importers.importer import Importer
from inglenook.importers.report import ImportReport

__all__ = ["ImportReport", "Importer", "export"]
