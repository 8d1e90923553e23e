"""Onoma's bundled data: the names of the Hebrew Bible and Greek New Testament, and six versifications."""

from pathlib import Path

FOLDER = Path(__file__).parent
