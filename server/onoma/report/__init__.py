"""One self-contained HTML page on a translation, for a reader who has no editor."""
