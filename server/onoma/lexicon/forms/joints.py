"""Prefixes that some names take directly and others with a hyphen, as Ndebele has uJesu and u-Isaya."""

from collections import Counter
from collections.abc import Iterable

import regex

from onoma.core.text import HYPHENS
from onoma.lexicon.forms.respelling import is_vowel

_PREFIXED = regex.compile(rf"(?P<prefix>\p{{L}}\p{{Ll}}*)(?P<joint>[{HYPHENS}]?)(?P<name>\p{{Lu}}\p{{Ll}}.*)")
_SET_OFF = regex.compile(rf"(?r)\b(\p{{L}}+)[{HYPHENS}]")
_FEWEST_FORMS = 5


class Joints:
    def __init__(self, spellings: Iterable[str]) -> None:
        forms = [form for each in spellings if each[0].islower() and (form := _PREFIXED.fullmatch(each))]
        counts = Counter((is_vowel(form["name"][0].lower()), form["joint"]) for form in forms)
        # By whether the name begins with a vowel. The commonest comes last.
        self._joints = {
            vowel: joint for (vowel, joint), n in counts.most_common()[::-1] if n >= _FEWEST_FORMS
        }
        differ = len(set(self._joints.values())) > 1
        self._prefixes = {form["prefix"] for form in forms if differ}

    def start(self, text: str, start: int) -> int:
        """Where the word begins whose name begins at `start`."""
        before = _SET_OFF.match(text, 0, start) if self._prefixes else None
        return before.start() if before and before[1].lower() in self._prefixes else start

    def prefix(self, word: str) -> str:
        parts = self._parts(word)
        return parts["prefix"] if parts else ""

    def moved(self, word: str, form: str) -> str:
        """The form with the word's prefix, unless it has one of its own or can do without."""
        old = self._parts(word)
        if not old or self._parts(form) or not form[0].isupper():
            return form
        joint = self._joints[is_vowel(form[0].lower())]
        return old["prefix"] + joint + form if joint or old["joint"] else form

    def _parts(self, word: str) -> regex.Match[str] | None:
        parts = _PREFIXED.fullmatch(word)
        return parts if parts and parts["prefix"].lower() in self._prefixes else None
