"""Finding the forms of a table in a text, as whole words and the longest first."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, repeat
from typing import Generic, NamedTuple, TypeVar

import regex

from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import APOSTROPHES, HYPHENS, SPACED_WORD, UNSPACED_WORD, fold, is_unspaced

Key = TypeVar("Key", bound=Hashable)
# Takes a folded word of the text, and gives the folded words that it may be an inflection of.
Bases = Callable[[str], Iterable[str]]

_APOSTROPHE = regex.compile(f"[{APOSTROPHES}]")
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")
# A letter that stands in for `*` while a form is cut into words.
_STAR = "\ua7fb"
_ANY_WORDS = sys.maxsize
_ROOT = 0
# How far a match through a chunk of text can reach: there is none, to its neighbours, or over a gap.
_NONE, _NEAR, _FAR = range(3)
# Wildcard words are filed under this many letters of their longest fixed part.
_CLUE_LETTERS = 6

# A step in the trie: a folded word, perhaps with wildcards, or a gap of at most so many words.
_Label = str | int


class Occurrence(NamedTuple, Generic[Key]):
    """A place where the text has a form of the table."""

    span: Span
    # The keys of the forms that fit best, in the order of the entries.
    keys: tuple[Key, ...]
    # The first of those forms, as the table writes it.
    form: str
    # Keys that fit here less well: by a wildcard, an affix or another case.
    others: tuple[Key, ...] = ()
    # It is only part of a compound (El in Beth-El, Trump in Trump-Regierung, ダン in ダンス).
    half: bool = False


class _Form(NamedTuple, Generic[Key]):
    order: int
    text: str
    key: Key
    words: tuple[str, ...]


class _Reading(NamedTuple):
    """A word of some form that a token can be read as, and the part of the token that it covers."""

    label: str
    start: int
    end: int
    loose: bool


class _Step(NamedTuple):
    token: int
    span: Span
    loose: bool


_Path = tuple[_Step, ...]


class FormIndex(Generic[Key]):
    """The forms of a table, each with a key that says what it is a form of.

    Words are compared under `fold`, and a hyphen is as good as a space. `*` among letters is any
    letters, alone at most one word, and `**` any number of words. A form in lower case matches in
    any case; a capitalised one needs a capital, and one in capitals needs them all.
    """

    def __init__(self, entries: Iterable[tuple[str, Key]]) -> None:
        self._next: dict[tuple[int, _Label], int] = {}
        self._gaps: dict[int, set[int]] = defaultdict(set)
        self._forms: dict[int, list[_Form[Key]]] = defaultdict(list)
        self._words: set[str] = set()
        self._wildcards: dict[str, set[str]] = defaultdict(set)
        # The words that can be part of a match without a capital.
        self._uncapitalised: set[str] = set()
        self._before_gaps: set[str] = set()
        self._readings = lru_cache(maxsize=1 << 16)(self._read)
        self._reaches = lru_cache(maxsize=1 << 17)(self._reach)
        self._searched = lru_cache(maxsize=1 << 15)(self._search)
        for order, (form, key) in enumerate(entries):
            self._add(order, form, key)

    def __bool__(self) -> bool:
        return bool(self._forms)

    def find(self, text: str, *, halves: bool = False, bases: Bases | None = None) -> list[Occurrence[Key]]:
        """The occurrences in the order of the text. None overlaps another.

        Half of a compound is left out unless `halves` is set or the other half is found too.
        """
        if not self._forms:
            return []
        chunks = text.split(" ")
        reach = list(map(self._reaches, chunks, repeat(bases)))
        if _FAR in reach:
            return self._search(text, halves, bases)
        # Most chunks hold no word of any form. The short stretches between them recur, and are cached.
        found = []
        at = done = 0
        for first in compress(range(len(chunks)), reach):
            if first >= done:
                at += sum(map(len, chunks[done:first])) + first - done
                done = first + 1
                while done < len(chunks) and reach[done]:
                    done += 1
                stretch = " ".join(chunks[first:done])
                for (start, end), keys, form, others, half in self._searched(stretch, halves, bases):
                    found.append(Occurrence(Span(at + start, at + end), keys, form, others, half))
                at += len(stretch) + 1
        return found

    def _reach(self, chunk: str, bases: Bases | None) -> int:
        tokens = _token_pattern().findall(chunk)
        labels = {reading.label for token in tokens for reading in self._readings(token, bases)}
        return _FAR if labels & self._before_gaps else _NEAR if labels or not tokens else _NONE

    def _search(self, text: str, halves: bool, bases: Bases | None) -> list[Occurrence[Key]]:
        tokens = [Span(*match.span()) for match in _token_pattern().finditer(text)]
        readings = [self._readings(text[start:end], bases) for start, end in tokens]
        fits: dict[tuple[int, ...], list[tuple[tuple[int, ...], _Form[Key], _Path]]] = defaultdict(list)
        for node, path in self._walk(text, tokens, readings):
            written = [text[step.span.start : step.span.end] for step in path]
            for form in self._forms[node]:
                misfit = _case_misfit(form.words, written)
                if misfit is not None:
                    rank = (sum(step.loose for step in path), -sum(map(len, written)), misfit)
                    fits[tuple(step.token for step in path)].append((rank, form, path))

        owners: dict[int, tuple[int, ...]] = {}
        for place in sorted(fits, key=lambda place: (-len(place), place[-1] - place[0], place)):
            if not any(token in owners for token in place):
                owners.update(dict.fromkeys(place, place))

        found = []
        for place in sorted(set(owners.values())):
            ranked = sorted(fits[place], key=lambda fit: (fit[0], fit[1].order))
            best, form, path = ranked[0]
            keys = dict.fromkeys(form.key for rank, form, _ in ranked if rank == best)
            others = dict.fromkeys(form.key for _, form, _ in ranked if form.key not in keys)
            half = form.text != form.text.lower() or is_unspaced(form.text)
            half = half and _is_half(text, tokens, place, owners)
            if halves or not half:
                found.append(Occurrence(_extent(path, owners), tuple(keys), form.text, tuple(others), half))
        return found

    def _add(self, order: int, form: str, key: Key) -> None:
        node, gap = _ROOT, 0
        words: list[str] = []
        for token in _token_pattern().findall(form.replace("*", _STAR)):
            word = token.replace(_STAR, "*")
            if not word.strip("*"):
                gap = min(gap + 1, _ANY_WORDS) if word == "*" else _ANY_WORDS
                continue
            if gap and words:
                self._gaps[node].add(gap)
                self._before_gaps.add(fold(words[-1]))
                node = self._next.setdefault((node, gap), len(self._next) + 1)
            label = fold(word)
            if "*" in word:
                self._wildcards[max(label.split("*"), key=len)[:_CLUE_LETTERS]].add(label)
            else:
                self._words.add(label)
            node, gap = self._next.setdefault((node, label), len(self._next) + 1), 0
            words.append(word)
        if words:
            if len(words) > 1 or not _capitals(words[0]):
                self._uncapitalised.update(map(fold, words))
            self._forms[node].append(_Form(order, form, key, tuple(words)))

    def _read(self, token: str, bases: Bases | None) -> tuple[_Reading, ...]:
        readings = []
        for start, end in _cuts(token):
            word = fold(token[start:end])
            if word in self._words:
                readings.append(_Reading(word, start, end, False))
            loose = set(self._wildcards_for(word)) if self._wildcards else set()
            if bases:
                loose.update(base for base in bases(word) if base != word and base in self._words)
            readings += [_Reading(label, start, end, True) for label in sorted(loose)]
        return tuple(each for each in readings if each.label in self._uncapitalised or _capitals(token))

    def _wildcards_for(self, word: str) -> Iterator[str]:
        clues = {word[at : at + size] for at in range(len(word)) for size in range(1, _CLUE_LETTERS + 1)}
        for clue in clues & self._wildcards.keys():
            yield from (pattern for pattern in self._wildcards[clue] if _fits_wildcard(pattern, word))

    def _walk(
        self, text: str, tokens: list[Span], all_readings: list[tuple[_Reading, ...]]
    ) -> Iterator[tuple[int, _Path]]:
        """Each match of a form, in one pass. A node is held once, so nothing backtracks."""
        ordinals = _word_ordinals(text, tokens) if self._gaps else []
        adjacent: dict[int, _Path] = {}
        waiting: dict[int, tuple[_Path, int]] = {}
        for index, ((start, end), readings) in enumerate(zip(tokens, all_readings, strict=True)):
            held, adjacent = adjacent, {}
            if not readings:
                continue
            for node, (path, gap) in waiting.items():
                if ordinals[index] - ordinals[path[-1].token] - 1 <= gap:
                    held[node] = path
            held[_ROOT] = ()
            for reading in readings:
                step = _Step(index, Span(start + reading.start, start + reading.end), reading.loose)
                for node, path in held.items():
                    reached = self._next.get((node, reading.label))
                    if reached is None or (path and reading.start):
                        continue
                    if reached in self._forms:
                        yield reached, (*path, step)
                    if step.span.end == end:
                        adjacent.setdefault(reached, (*path, step))
            for node, path in adjacent.items():
                for gap in self._gaps.get(node, ()):
                    waiting[self._next[node, gap]] = (path, gap)


@cache
def _token_pattern() -> regex.Pattern[str]:
    """A word, with the signs of "C++" or "C#", or one symbol. It is slow to compile, and often unused.

    Spaces, a hyphen inside a compound and a placeholder that touches a word only part words.
    """
    return regex.compile(
        rf"(?V1)(?:{SPACED_WORD}|{UNSPACED_WORD})(?:[+#]++(?![\p{{L}}\p{{N}}]))?"
        rf"|[^\s\p{{Cf}}\p{{M}}・{PLACEHOLDER}{regex.escape(HYPHENS)}]"
        rf"|(?<!\S)[{PLACEHOLDER}{regex.escape(HYPHENS)}]++(?!\S)"
    )


def _cuts(token: str) -> list[tuple[int, int]]:
    """The token, and what is left of it without an elided word (d'Abraham) or an ending (Naomi's)."""
    marks = [match.start() for match in _APOSTROPHE.finditer(token)] if len(token) > 1 else []
    if not marks:
        return [(0, len(token))]
    folded = fold(token)
    starts = [0] if folded.startswith("o'") else [0, marks[0] + 1]
    ends = [len(token)] if folded.endswith("n't") else [len(token), marks[-1]]
    return [(start, end) for start in starts for end in ends if start < end]


def _fits_wildcard(pattern: str, word: str) -> bool:
    first, *inner, last = pattern.split("*")
    at, end = len(first), len(word) - len(last)
    if at > end or not word.startswith(first) or not word.endswith(last):
        return False
    for part in inner:
        at = word.find(part, at, end)
        if at < 0:
            return False
        at += len(part)
    return True


def _capitals(word: str) -> int:
    return sum(letter.istitle() for letter in word)


def _case_misfit(form: tuple[str, ...], written: list[str]) -> int | None:
    """How many words are cased otherwise than in the form, or None if the case rules the form out."""
    pairs = [(_capitals(word), _capitals(seen)) for word, seen in zip(form, written, strict=True)]
    if any(wanted for wanted, _ in pairs) and not any(wanted and seen for wanted, seen in pairs):
        return None
    if any(word.isupper() and seen < wanted > 1 for word, (wanted, seen) in zip(form, pairs, strict=True)):
        return None
    return sum(wanted != seen for wanted, seen in pairs)


def _word_ordinals(text: str, tokens: list[Span]) -> list[int]:
    """Which word each token belongs to. Symbols are no words, and a run without spaces is one."""
    ordinals, count, previous_end = [], 0, -1
    for start, end in tokens:
        if text[start].isalnum():
            count += start != previous_end
            previous_end = end
        ordinals.append(count)
    return ordinals


def _is_half(
    text: str, tokens: list[Span], place: tuple[int, ...], owners: dict[int, tuple[int, ...]]
) -> bool:
    for inner, outer in ((place[0], place[0] - 1), (place[-1], place[-1] + 1)):
        if outer in owners or not 0 <= outer < len(tokens):
            continue
        left, right = sorted((tokens[inner], tokens[outer]))
        joint = fold(text[left.end : right.start])
        if joint == "-" and text[tokens[outer].start].istitle():
            return True
        if not joint and _KATAKANA.match(text[left.start]) and _KATAKANA.match(text[right.start]):
            return True
    return False


def _extent(path: _Path, owners: dict[int, tuple[int, ...]]) -> Span:
    """The span of a match. It stops short of a gap that holds another name."""
    last = path[0]
    for step in path[1:]:
        if any(token in owners for token in range(last.token + 1, step.token)):
            break
        last = step
    return Span(path[0].span.start, last.span.end)
