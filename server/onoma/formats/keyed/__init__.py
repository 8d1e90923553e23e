"""Formats that hold the messages of one language under keys."""
