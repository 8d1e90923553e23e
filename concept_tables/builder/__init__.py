"""Builds onoma_tables from pinned registry packages."""
