"""Edits to a translation: fixes and renames, and the uses of a name that they reach."""
