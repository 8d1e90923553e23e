"""Onoma checks the names in a translation while it is being written."""

__version__ = "0.1.0"
