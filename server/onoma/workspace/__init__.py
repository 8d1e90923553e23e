"""A project's files: discovery, settings, git and the cache."""
