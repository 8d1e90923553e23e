"""Where a Bible has its names, by co-occurrence with the index and likeness of sound.

It aims at precision: a name that is not found is merely never spoiled.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluation.bible import Verse, names
from evaluation.planting.sounds import likeness, sound
from evaluation.planting.words import WORD, pieces, runs

# A form in this many verses can be known by where it occurs. A rarer one must sound like the name.
_COMMON = 5
_SAMPLED_VERSES = 12
# Of the many runs in a single verse, one sounds like a shorter name by chance.
_FEWEST_SOUNDS = 5
DIVINE = "Yahweh"


class Occurrence(NamedTuple):
    verse: Verse
    start: int
    word: str
    name: str
    # The translator put it in: the Hebrew or Greek has only a pronoun, or nothing.
    is_supplied: bool

    @property
    def end(self) -> int:
        return self.start + len(self.word)


class _Claim(NamedTuple):
    """How well a form answers to a name."""

    score: float
    form: str
    name: str
    # It is so surely the name that it is that name even where the source has none.
    is_sure: bool


class Locator:
    def __init__(self, verses: Sequence[Verse]):
        self._verses = verses
        self._words = {verse: WORD.findall(verse.text) for verse in verses}
        self._verses_of_name: dict[str, list[Verse]] = defaultdict(list)
        self._verses_of_form: dict[str, list[Verse]] = defaultdict(list)
        for verse in verses:
            for name in sorted(verse.required):
                self._verses_of_name[name].append(verse)
            for word in dict.fromkeys(self._words[verse]):
                self._verses_of_form[word].append(verse)
        self.vocabulary = frozenset(self._verses_of_form)
        capitalised = sum(word.istitle() and len(word) > 1 for word in self.vocabulary)
        self.has_capitals = capitalised > len(self.vocabulary) / 50
        self._verses_of_letter: dict[str, list[Verse]] = defaultdict(list)
        for verse in verses:
            if pieces(verse.text):
                for letter in set(verse.text):
                    self._verses_of_letter[letter].append(verse)

    def occurrences(self) -> list[Occurrence]:
        claims = [claim for name in self._verses_of_name for claim in self._word_claims(name)]
        found = {claim.name for claim in claims}
        # Where most names are words, as in Japanese, a run that sounds like a rare one does so by chance.
        fewest = _COMMON if len(found) > len(self._verses_of_name) / 3 else 1
        for name, verses in self._verses_of_name.items():
            if self._verses_of_letter and name not in found and len(verses) >= fewest:
                claims += self._run_claims(name)
        best = {claim.form: claim for claim in sorted(claims)}
        by_verse: dict[Verse, list[_Claim]] = defaultdict(list)
        for claim in best.values():
            for verse in self._verses_with(claim.form):
                by_verse[verse].append(claim)
        return [each for verse in self._verses for each in self._in_verse(verse, by_verse[verse])]

    def _word_claims(self, name: str) -> Iterator[_Claim]:
        counts = Counter(word for verse in self._verses_of_name[name] for word in set(self._words[verse]))
        for word, count in counts.items():
            if 4 * count < len(self._verses_of_form[word]) or len(word) < 2:
                continue
            if self.has_capitals and word.islower():
                continue
            if claim := self._claim(word, name, count):
                yield claim

    def _run_claims(self, name: str) -> list[_Claim]:
        """The one run that answers best, since the others are its parts or have a neighbour's letter."""
        verses = self._verses_of_name[name]
        if len(verses) == 1 and min(len(sound(each)) for each in names()[name].spellings) < _FEWEST_SOUNDS:
            return []
        sample = verses[:: max(1, len(verses) // _SAMPLED_VERSES)]
        counts = Counter(run for verse in sample for run in set(runs(verse.text)))
        likely = [
            (count / len(sample) + _sounds_like(run, name), run)
            for run, count in counts.items()
            if 2 * count > len(sample) and (len(run) > 1 or len(verses) >= _COMMON)
        ]
        claims = [
            self._claim(run, name, sum(run in verse.text for verse in verses))
            for _, run in sorted(likely, reverse=True)[: 8 if len(verses) > 1 else 1]
        ]
        return sorted(filter(None, claims))[-1:]

    def _claim(self, form: str, name: str, together: int) -> _Claim | None:
        verses = self._verses_with(form)
        family = names()[name].family
        loyalty = sum(not family.isdisjoint(verse.allowed) for verse in verses) / len(verses)
        dice = 2 * together / (len(verses) + len(self._verses_of_name[name]))
        alike = _sounds_like(form, name)
        if name == DIVINE:
            # It is mostly rendered by a title, in several cases, and it shares its verses with any word.
            fits = together >= _COMMON and loyalty >= 0.7 and (alike >= 0.75 or dice >= 0.25)
        elif together >= _COMMON:
            fits = (loyalty >= 0.8 and (alike >= 0.6 or dice >= 0.75)) or (loyalty >= 0.5 and alike >= 0.8)
        else:
            # A capital, or a name's few verses all having the form, leaves less to chance.
            has_support = self.has_capitals or (together > 1 and dice >= 0.75)
            # In the many verses of a common name, some other word is bound to sound a little like it.
            is_stray = len(self._verses_of_name[name]) > 20 * together
            fits = loyalty >= 0.75 and alike >= (0.8 if is_stray else 0.65 if has_support else 0.75)
        if not fits:
            return None
        is_word_too = form.lower() != form and form.lower() in self.vocabulary
        is_sure = together >= _COMMON and len(form) > 2 and alike >= 0.6 and not is_word_too
        return _Claim(alike + dice, form, name, is_sure)

    def _verses_with(self, form: str) -> list[Verse]:
        if form not in self._verses_of_form:
            candidates = min((self._verses_of_letter[letter] for letter in form), key=len)
            self._verses_of_form[form] = [verse for verse in candidates if form in verse.text]
        return self._verses_of_form[form]

    def _in_verse(self, verse: Verse, claims: list[_Claim]) -> Iterator[Occurrence]:
        taken: set[int] = set()
        # The longest first, since one run may lie inside another.
        for claim in sorted(claims, key=lambda claim: (-len(claim.form), claim.form)):
            starts = [start for start in self._starts(verse, claim.form) if start not in taken]
            taken.update(place for start in starts for place in range(start, start + len(claim.form)))
            is_supplied = names()[claim.name].family.isdisjoint(verse.allowed)
            is_best = claim == max(other for other in claims if other.name == claim.name)
            if claim.is_sure if is_supplied else claim.name in verse.required and (is_best or claim.is_sure):
                yield from (Occurrence(verse, at, claim.form, claim.name, is_supplied) for at in starts)

    def _starts(self, verse: Verse, form: str) -> list[int]:
        if form in self.vocabulary:
            return [match.start() for match in WORD.finditer(verse.text) if match[0] == form]
        spans = pieces(verse.text)
        ends = {end for _, end in spans}
        return [at for at, _ in spans if verse.text.startswith(form, at) and at + len(form) in ends]


def _sounds_like(form: str, name: str) -> float:
    return max(likeness(form, spelling) for spelling in names()[name].spellings)
