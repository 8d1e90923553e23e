"""Findings and counts as plain data, for commands and views."""
