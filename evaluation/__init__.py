"""Judges Onoma from outside: plants errors, measures what is caught, and times it. See docs/evaluation.md."""
