"""Finding the words of a text that the concept table knows, before the source has a say."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from onoma.linking.forms import FormIndex
from onoma.linking.links import Verdict
from onoma.linking.renderings import Renderings, Standing
from onoma.linking.tokens import LOWER, key_of, letters_of, runs_of, tokens_in
from onoma.linking.variation import Relation, bare
from onoma.text import is_unspaced

# A shorter stem begins too many other words: Dan, Dance.
_SHORTEST_STEM = 4
# The share of a word's uses that may stand far from its name before it counts as a common word.
_STRAY_SHARE = 0.1

Readings = dict[str, Standing]


class Sighting(NamedTuple):
    start: int
    end: int
    key: str
    # What the word is as each concept that it could render, the likeliest first.
    readings: Readings
    # Whether it is a name wherever it stands, and not only where the source has that name.
    free: bool
    # Whether it is so seldom anything but a name that its presence is good evidence.
    telling: bool


class Spotter:
    def __init__(self, renderings: Renderings) -> None:
        self._renderings = renderings
        self._forms = renderings.lexicon.forms
        self._decided = FormIndex(
            (form, (decision.id, verdict))
            for decision in renderings.table.decisions.values()
            for forms, verdict in ((decision.forms, Verdict.RIGHT), (decision.reject, Verdict.REJECTED))
            for form in forms
        )
        self._phrases: defaultdict[str, list[str]] = defaultdict(list)
        self._unspaced: defaultdict[str, list[str]] = defaultdict(list)
        for key in self._forms:
            if " " in key:
                self._phrases[letters_of(key).partition(" ")[0]].append(key)
            elif key[0] == LOWER and key[1:] > "\u0e00" and is_unspaced(key[1:]):
                self._unspaced[key[1]].append(key)
        self._in_chunk = lru_cache(maxsize=1 << 18)(self._read_chunk)
        self._guess = lru_cache(maxsize=1 << 18)(self._read_key)

    def sightings(self, text: str) -> list[Sighting]:
        """In the order of the text. They may overlap."""
        found: list[Sighting] = []
        chunks = text.split()
        spaced, at, searched = " ".join(chunks) == text, 0, 0
        for index, local in enumerate(map(self._in_chunk, chunks)):
            if local is None:
                continue
            if spaced:
                at += sum(map(len, chunks[searched:index])) + index - searched
            else:
                for chunk in chunks[searched:index]:
                    at = text.index(chunk, at) + len(chunk)
                at = text.index(chunks[index], at)
            searched = index
            for start, end, key, readings, free, telling in local:
                if readings:
                    found.append(Sighting(at + start, at + end, key, readings, free, telling))
                else:
                    found.extend(self._phrase_at(text, at + start, key))
        if self._unspaced:
            found = sorted([*found, *self._in_runs(text)], key=_order)
        return self._overrule(text, found) if self._decided else found

    def _read_chunk(self, chunk: str) -> tuple[Sighting, ...] | None:
        """A sighting without readings marks the first word of a phrase."""
        found = []
        for start, end, key, free in tokens_in(chunk):
            if key[1:] in self._phrases and end == len(chunk):
                found.append(Sighting(start, end, key, {}, False, False))
            if guess := self._guess(key):
                found.append(Sighting(start, end, key, guess.readings, free and guess.free, guess.telling))
        return tuple(found) or None

    def _phrase_at(self, text: str, start: int, first: str) -> Iterator[Sighting]:
        for key in self._phrases[letters_of(first)]:
            *_, last = words = text[start:].split(" ", key.count(" ") + 1)[: key.count(" ") + 1]
            before = start + len(" ".join(words)) - len(last)
            for token in tokens_in(last):
                end = before + token.end
                if key_of(text[start:end]) == key and (guess := self._guess(key)):
                    yield guess._replace(start=start, end=end)

    def _in_runs(self, text: str) -> Iterator[Sighting]:
        for run in runs_of(text):
            letters = run.letters
            for at in [at for at, letter in enumerate(letters) if letter in self._unspaced]:
                for key in self._unspaced[letters[at]]:
                    end = at + len(key) - 1
                    if letters[at:end] == key[1:] and run.is_boundary(end) and (guess := self._guess(key)):
                        yield guess._replace(start=run.starts[at], end=run.ends[end - 1])

    def _read_key(self, key: str) -> Sighting | None:
        form = self._forms.get(key)
        if form is None:
            return None if key in self._renderings.lexicon.ordinary else self._read_new_form(key)
        readings = self._judge(self._renderings.readings(key), key)
        linked = sum(form.spellings.values())
        # One stray is the very use that is in question.
        telling = form.strays - 1 <= _STRAY_SHARE * linked
        return Sighting(0, 0, key, readings, form.strays - 1 <= linked, telling) if readings else None

    def _read_new_form(self, key: str) -> Sighting | None:
        """A known name with affixes that it has not had before."""
        letters, grammar = bare(key), self._renderings.grammar
        cuts = [n for n in range(min(len(letters), 4)) if grammar.is_prefix(letters[:n]) or self._decided]
        for end in range(len(letters), _SHORTEST_STEM - 1, -1):
            concepts = [c for start in cuts for c in self._stems.get(letters[start:end], ())]
            readings = {
                concept: standing
                for concept, standing in self._judge(concepts, key).items()
                if standing.verdict is Verdict.RIGHT
            }
            if readings:
                relation = min(standing.relation for standing in readings.values())
                free = key[0] != LOWER or relation <= Relation.INFLECTED
                return Sighting(0, 0, key, readings, free, key[0] != LOWER)
        return None

    def _judge(self, concepts: list[str], key: str) -> Readings:
        return {
            concept: standing for concept in concepts if (standing := self._renderings.judge(concept, key))
        }

    @cached_property
    def _stems(self) -> dict[str, list[str]]:
        """The concepts that have a form with these letters, or with one more."""
        forms = [(key, next(iter(form.uses))) for key, form in self._forms.items() if form.strays < 2]
        decisions = self._renderings.table.decisions.values()
        forms += [(key_of(form), decision.id) for decision in decisions for form in decision.forms]
        stems = defaultdict(list)
        for key, concept in forms:
            letters = bare(key)
            for stem in (letters, letters[:-1]):
                if len(stem) >= _SHORTEST_STEM and concept not in stems[stem]:
                    stems[stem].append(concept)
        return dict(stems)

    def _overrule(self, text: str, guessed: list[Sighting]) -> list[Sighting]:
        """Put what the table spells out in the place of what was guessed about the same words."""
        by_span = {(sighting.start, sighting.end): sighting for sighting in guessed}
        for span, keys, _, others, half in self._decided.find(text, halves=True):
            rejected_first = sorted(keys, key=lambda key: key[1] is Verdict.RIGHT)
            readings: Readings = {}
            for concept, verdict in (*rejected_first, *others):
                readings.setdefault(concept, Standing(verdict, True))
            readings = dict(sorted(readings.items(), key=lambda item: item[1].verdict is not Verdict.RIGHT))
            key = key_of(text[span.start : span.end])
            guess = by_span.get(span)
            for concept, standing in guess.readings.items() if guess else ():
                if not self._renderings.is_decided(concept) and key in self._forms:
                    readings.setdefault(concept, standing)
            form = self._forms.get(key)
            common = form is not None and form.strays > 3 + sum(form.spellings.values())
            by_span[span] = Sighting(*span, key, readings, not half, not common)
        return sorted(by_span.values(), key=_order)


def _order(sighting: Sighting) -> tuple[int, int]:
    return sighting.start, -sighting.end
