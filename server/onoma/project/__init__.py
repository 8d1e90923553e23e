"""Projects: their settings, files, tables and cache, and the one way to check them."""
