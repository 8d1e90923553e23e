"""Finding the words of a text that the concept table knows, before the source has a say."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from onoma.core.memo import Memo
from onoma.core.segments import Span
from onoma.core.text import is_unspaced
from onoma.core.tokens import LOWER, TOKENS_IN, key_of, letters_of, runs_of
from onoma.lexicon.judging import Standing
from onoma.lexicon.links import Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.variation import Relation, bare
from onoma.link.forms import FormIndex

# A shorter stem begins too many other words: Dan, Dance.
_SHORTEST_STEM = 4
_LONGEST_PREFIX = 3
# The share of a word's uses that may stand far from its name before it counts as a common word.
_STRAY_SHARE = 0.1
_FEW_STRAYS, _FEW_USES = 4, 2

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

    def overlaps(self, spans: Iterable[Span]) -> bool:
        # Twice as quick as any(), and it runs for every name.
        for start, end in spans:  # noqa: SIM110
            if start < self.end and self.start < end:
                return True
        return False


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
        self._takes_any_affix = bool(self._decided) and not renderings.grammar.is_learned
        # By their first word, then by their second.
        self._phrases: dict[str, dict[str, list[str]]] = {}
        # How the forms without spaces begin. A beginning that is a whole form has its key.
        self._beginnings: dict[str, str] = {}
        for key in self._forms:
            if " " in key:
                first, second, *_ = letters_of(key).split(" ")
                self._phrases.setdefault(first, {}).setdefault(second, []).append(key)
            elif key[0] == LOWER and not key.isascii() and is_unspaced(key[1:]):
                for end in range(2, len(key)):
                    self._beginnings.setdefault(key[1:end], "")
                self._beginnings[key[1:]] = key
        self._in_chunk = Memo(self._read_chunk)
        self._guess = Memo(self._read_key)

    def sightings(self, text: str) -> list[Sighting]:
        """In the order of the text. They may overlap."""
        found: list[Sighting] = []
        chunks = text.split()
        local = list(map(self._in_chunk.__getitem__, chunks))
        at = 0
        for index in compress(count(), local):
            at = _find_chunk(text, chunks[index], at)
            for start, end, key, readings, free, telling in local[index]:
                if readings:
                    found.append(Sighting(at + start, at + end, key, readings, free, telling))
                elif index + 1 < len(chunks):
                    found += self._phrases_at(text, at + start, key, chunks[index + 1])
            at += len(chunks[index])
        if self._beginnings:
            found = sorted([*found, *self._in_runs(text)], key=_order)
        return self._overrule(text, found) if self._decided else found

    def _read_chunk(self, chunk: str) -> tuple[Sighting, ...]:
        """A sighting without readings marks the first word of a phrase."""
        found: list[Sighting] = []
        for start, end, key, free in TOKENS_IN[chunk]:
            if key[1:] in self._phrases and end == len(chunk):
                found.append(Sighting(start, end, key, {}, False, False))
            if guess := self._guess[key]:
                # "Ruth" is the name in "Ruth's", and the rest is no part of it.
                if free and found and found[-1].end > start and guess.readings.keys() & found[-1].readings:
                    found.pop()
                found.append(Sighting(start, end, key, guess.readings, free and guess.free, guess.telling))
        return tuple(found)

    def _phrases_at(self, text: str, start: int, first: str, following: str) -> Iterator[Sighting]:
        second = TOKENS_IN[following][:1]
        for key in self._phrases[letters_of(first)].get(letters_of(second[0].key), ()) if second else ():
            size = key.count(" ") + 1
            *_, last = words = text[start:].split(" ", size)[:size]
            before = start + len(" ".join(words)) - len(last)
            for token in TOKENS_IN[last]:
                end = before + token.end
                if key_of(text[start:end]) == key and (guess := self._guess[key]):
                    yield guess._replace(start=start, end=end)

    def _in_runs(self, text: str) -> Iterator[Sighting]:
        for run in runs_of(text):
            letters = run.letters
            for at in compress(count(), map(self._beginnings.__contains__, letters)):
                end = at + 1
                while end <= len(letters) and (key := self._beginnings.get(letters[at:end])) is not None:
                    if key and run.is_boundary(end) and (guess := self._guess[key]):
                        yield Sighting(run.starts[at], run.ends[end - 1], *guess[2:])
                    end += 1

    def _read_key(self, key: str) -> Sighting | None:
        form = self._forms.get(key)
        if form is None:
            return None if key in self._renderings.lexicon.ordinary else self._read_new_form(key)
        readings = self._judge(self._renderings.readings(key), key)
        # One stray may be the very use that is in question.
        strays, linked = form.strays - 1, form.linked
        free, telling = strays <= linked + _FEW_STRAYS, strays <= _STRAY_SHARE * linked + 1
        return Sighting(0, 0, key, readings, free, telling) if readings else None

    def _read_new_form(self, key: str) -> Sighting | None:
        """A known name with affixes that it has not had before."""
        letters, grammar = bare(key), self._renderings.grammar
        for start in range(_LONGEST_PREFIX + 1):
            stems = self._stems.get(letters[start : start + _SHORTEST_STEM])
            if stems is None or not (grammar.is_prefix(letters[:start]) or self._takes_any_affix):
                continue
            longest_first = (stems.get(letters[start:end]) for end in range(len(letters), start, -1))
            standings = self._judge(next(filter(None, longest_first), []), key)
            if readings := {c: s for c, s in standings.items() if s.verdict is not Verdict.MISSPELLED}:
                is_attested = min(standing.relation for standing in readings.values()) <= Relation.INFLECTED
                capital = key[0] != LOWER
                telling = capital and (is_attested or not grammar.is_learned)
                return Sighting(0, 0, key, readings, capital or is_attested, telling)
        return None

    def _judge(self, concepts: list[str], key: str) -> Readings:
        return {
            concept: standing for concept in concepts if (standing := self._renderings.judge(concept, key))
        }

    @cached_property
    def _stems(self) -> dict[str, dict[str, list[str]]]:
        """By their first letters, the stems of all forms, and the concepts that have each."""
        forms = [(key, next(iter(form.uses))) for key, form in self._forms.items() if form.strays < 2]
        for decision in self._renderings.table.decisions.values():
            forms += [(key_of(form), decision.id) for form in (*decision.forms, *decision.reject)]
        stems: dict[str, dict[str, list[str]]] = {}
        for key, concept in forms:
            letters = bare(key)
            for stem in (letters, letters[:-1]):
                if len(stem) >= _SHORTEST_STEM:
                    stems.setdefault(stem[:_SHORTEST_STEM], {}).setdefault(stem, []).append(concept)
        return stems

    def _overrule(self, text: str, guessed: list[Sighting]) -> list[Sighting]:
        """Put what the table spells out in the place of what was guessed about the same words."""
        found = self._decided.find(text, halves=True)
        if not found:
            return guessed
        by_span = {Span(sighting.start, sighting.end): sighting for sighting in guessed}
        listed = []
        for span, keys, _, others, half in found:
            readings: Readings = {}
            for concept, verdict in (*sorted(keys, key=lambda key: key[1] is Verdict.RIGHT), *others):
                readings.setdefault(concept, Standing(verdict, True))
            # A form that is ruled out for one name may be right for another.
            readings = dict(sorted(readings.items(), key=lambda item: item[1].verdict is not Verdict.RIGHT))
            key = key_of(text[span.start : span.end])
            guess = by_span.get(span) if key in self._forms else None
            for concept, standing in guess.readings.items() if guess else ():
                if not self._renderings.is_decided(concept):
                    readings.setdefault(concept, standing)
            if guess and next(iter(readings.values())).verdict is Verdict.RIGHT:
                readings = self._usual_first(key, readings)
            # With no capital to go by, a decision does not stop a name from being a common word too.
            telling = guess is None or (guess.telling if key[0] == LOWER else guess.free)
            listed.append(Sighting(*span, key, readings, not half, telling))
        spans = [Span(sighting.start, sighting.end) for sighting in listed]
        kept = [s for s in guessed if not s.overlaps(spans) or self._is_longer_name(s, listed)]
        return sorted([*listed, *kept], key=_order)

    def _usual_first(self, key: str, readings: Readings) -> Readings:
        """A form that is accepted for one name is still, first of all, the name that it usually renders."""
        concept, use = next(iter(self._forms[key].uses.items()))
        is_usual = use.times > _FEW_USES and readings.get(concept) == Standing(Verdict.RIGHT, True)
        return {concept: readings[concept], **readings} if is_usual else readings

    def _is_longer_name(self, guess: Sighting, listed: list[Sighting]) -> bool:
        """Whether a guess takes in listed names as parts of another, as Beer Sheba does Sheba."""
        parts = [part for part in listed if part.overlaps([Span(guess.start, guess.end)])]
        return all(
            part.end - part.start < guess.end - guess.start
            and guess.readings.keys().isdisjoint(part.readings)
            for part in parts
        )


def _find_chunk(text: str, chunk: str, at: int) -> int:
    """Where a chunk next stands by itself, and not as a part of a longer one."""
    while True:
        at = text.index(chunk, at)
        end = at + len(chunk)
        if (not at or text[at - 1].isspace()) and (end == len(text) or text[end].isspace()):
            return at
        at = end


def _order(sighting: Sighting) -> tuple[int, int]:
    return sighting.start, -sighting.end
