"""Formats that hold each message together with its source."""
