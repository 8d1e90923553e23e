"""Formats of Scripture, whose segments are verses."""
