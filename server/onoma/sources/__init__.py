"""Pairing a translation with its source, and finding the names of that source."""
