"""Formats of running text, which pair with their source by position."""
