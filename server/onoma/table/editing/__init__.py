"""Changing a names table as text, so that its layout and comments stay."""
