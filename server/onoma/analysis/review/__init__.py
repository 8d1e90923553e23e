"""Settling a name with one answer: its question, and what the answer does to the table and the text."""
