"""Finding forms in a text, as whole words and the longest first."""

import sys
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from fnmatch import fnmatchcase
from itertools import compress, count
from typing import Generic, NamedTuple, Self, TypeVar

import regex

from onoma.core.memo import OwnMemo
from onoma.core.runs import JOINERS, Cut, runs_of
from onoma.core.segments import PLACEHOLDER, Span
from onoma.core.text import HYPHENS, fold, is_unspaced
from onoma.core.tokens import CLOSING_MARKS, key_of, tokens_of
from onoma.lexicon.forms.affixes import Bases

Value = TypeVar("Value")

_JOINT = rf"{PLACEHOLDER}{regex.escape(HYPHENS)}"
# Spaces, a hyphen inside a compound and a placeholder that touches a word only part words.
_BETWEEN_WORDS = regex.compile(rf"(?!.*\s[{_JOINT}]+\s)[\s\p{{Cf}}\p{{M}}・{_JOINT}]*")
_SYMBOL = regex.compile(rf"[^\p{{L}}\p{{M}}\d\s\p{{Cf}}・{_JOINT}]|(?<!\S)[{_JOINT}]++(?!\S)")
_HALF_BEFORE = regex.compile(rf"(?<=(?<!\w)\p{{Lu}}[\w'’]*[{regex.escape(HYPHENS)}])")
_HALF_AFTER = regex.compile(rf"[{regex.escape(HYPHENS)}]\p{{Lu}}")
_IN_KATAKANA = regex.compile(r"(?<=[\p{Katakana}ー])[\p{Katakana}ー]")
_SIGNS = regex.compile(r"[+#]++(?!\w)")
# A letter that stands in for `*` while a form is cut into words.
_STAR = "\ua7fb"
_ANY_WORDS = sys.maxsize
# Wildcard words are filed under this many letters of their longest fixed part.
_CLUE_LETTERS = 6
# So many are sooner looked for in a word than its parts are listed.
_FEW_CLUES = 60
_LATIN = "\u0250"
_ROOT = 0
_GAP = "**"


class Match(NamedTuple, Generic[Value]):
    """A token, or several, with what it can be read as."""

    start: int
    end: int
    key: str
    # By concept, the likeliest first.
    readings: dict[str, Value]
    # Whether it is a name wherever it stands. Half of a compound (El in Beth-El, ダン in ダンス) is not.
    free: bool = True
    # Whether it is so seldom anything but a name that its presence is good evidence.
    telling: bool = True

    def overlaps(self, spans: Iterable[Span]) -> bool:
        # Twice as quick as any(), and it runs for every name.
        for start, end in spans:  # noqa: SIM110
            if start < self.end and self.start < end:
                return True
        return False


class Word(NamedTuple):
    """A stretch of the text, read as a folded word of some form."""

    start: int
    end: int
    label: str
    # It takes a wildcard or an affix to read it so.
    loose: bool = False
    # In a script without spaces, those of its two ends that lie inside a longer word.
    inside: tuple[int, ...] = ()


# The node of the trie at which a form ends, and its words in the text.
Path = tuple[int, tuple[Word, ...]]
_Chunk = tuple[Sequence[Match[Value]], Sequence[str], set[str]]


class Matcher(Generic[Value]):
    """Forms, each with its concept and what it is to that concept.

    Words are compared under `fold`, and a hyphen is as good as a space. `*` among letters is any
    letters, alone at most one word, and `**` any number of words. A form in lower case matches in
    any case; a capitalised one needs a capital, and one in capitals needs them all.
    """

    def __init__(self, entries: Iterable[tuple[str, str, Value]]) -> None:
        # A trie. From each node, by how many words may come between, and then by the next word.
        self._next: defaultdict[int, dict[int, dict[str, int]]] = defaultdict(dict)
        self._nodes = count(_ROOT + 1)
        self._entries: dict[int, list[tuple[int, list[str], str, Value]]] = {}
        # Each word of a form, with the words that may follow it.
        self._followers: dict[str, set[str]] = {}
        self._wildcards: defaultdict[str, set[str]] = defaultdict(set)
        # How the words without spaces begin.
        self._beginnings: set[str] = set()
        self._has_symbols = False
        for order, (form, concept, value) in enumerate(entries):
            for words in ways_to_write(form):
                self._add(words).append((order, [word for word in words if word.strip("*")], concept, value))
        self._start(None)

    def with_bases(self, bases: Bases) -> Self:
        """The same forms, under other affixes."""
        other = copy(self)
        other._start(bases)
        return other

    def find(self, text: str) -> list[Match[Value]]:
        """The matches in the order of the text."""
        # Chunks recur, and so do the short stretches that a form of several words can join them into.
        chunks = text.split()
        local = list(map(self._in_chunk.__getitem__, chunks))
        found: list[Match[Value]] = []
        # The text from the chunk at `reached` on.
        rest, reached, done = text, 0, 0
        for index in compress(count(), local):
            if index < done:
                continue
            matches, _, followers = local[index] or _NOTHING
            done = index + 1
            while followers and done < len(chunks):
                _, labels, further = local[done] or _NOTHING
                if _GAP in followers:
                    done = len(chunks)
                elif followers.isdisjoint(labels):
                    break
                else:
                    done += 1
                followers = further
            if not matches and done == index + 1:
                continue
            rest, reached = rest.split(None, index - reached)[-1], index
            start = len(text) - len(rest)
            if done > index + 1:
                after = rest.split(None, done - index)[-1] if done < len(chunks) else ""
                matches = self._in_stretch[rest[: len(rest) - len(after)].rstrip()]
            for first, last, key, readings, free, telling in matches:
                # The constructor would take twice as long.
                found.append(
                    tuple.__new__(Match, (start + first, start + last, key, readings, free, telling))
                )
        return found

    def has_a_word_in(self, chunk: str) -> bool:
        """Of any form, in any case. A chunk is a text without white space."""
        return bool(self._words(chunk))

    def _read(self, text: str, paths: list[Path]) -> Sequence[Match[Value]]:
        """What is made of the forms in a stretch of text."""
        return [match for match in self._longest(text, paths) if match.free] if paths else ()

    def _start(self, bases: Bases | None) -> None:
        self._bases = bases
        self._roots = (
            {label[: min(max(len(label) - 3, 2), 5)] for label in self._followers} if bases else set()
        )
        self._in_chunk = OwnMemo(self._read_without_marks)
        self._in_stretch = OwnMemo(self._read_stretch)

    def _read_stretch(self, text: str) -> Sequence[Match[Value]]:
        return self._read(text, self._paths(text, self._words(text)))

    def _read_without_marks(self, chunk: str) -> _Chunk[Value] | None:
        """A word is read once, whatever closes it."""
        word = chunk if self._has_symbols else chunk.rstrip(CLOSING_MARKS)
        return self._in_chunk[word] if word and word != chunk else self._read_chunk(chunk)

    def _read_chunk(self, chunk: str) -> _Chunk[Value] | None:
        """Its matches, its words, and the words that could go on from them. Most chunks have none."""
        words = self._words(chunk) if self._followers else ()
        matches = self._read(chunk, self._paths(chunk, words) if words else [])
        if not words:
            return (matches, (), _NOTHING[2]) if matches else None
        labels = [word.label for word in words]
        return matches, labels, _NOTHING[2].union(*map(self._followers.__getitem__, labels))

    def _add(self, words: Iterable[str]) -> list[tuple[int, list[str], str, Value]]:
        """Put a form in the trie, and return its list of entries."""
        node, gap, followers = _ROOT, 0, set[str]()
        for label in map(fold, words):
            if not label.strip("*"):
                gap = 0 if node == _ROOT else gap + (1 if label == "*" else _ANY_WORDS)
                continue
            followers.add(_GAP if gap else label)
            followers = self._followers.setdefault(label, set())
            node, gap = self._next[node].setdefault(gap, {}).setdefault(label, next(self._nodes)), 0
            if "*" in label:
                self._wildcards[max(label.split("*"), key=len)[:_CLUE_LETTERS]].add(label)
            elif not label.isascii() and is_unspaced(label):
                self._beginnings.update(label[: end + 1] for end in range(len(label)))
            elif not label[0].isalnum():
                self._has_symbols = True
        return self._entries.setdefault(node, [])

    def _words(self, text: str) -> list[Word]:
        """Every way to read a part of the text as a word of some form, in order."""
        known, words = self._followers, []
        for start, end, key, _ in tokens_of(text):
            if (word := key[1:]) in known:
                words.append(Word(start, end, word))
            if (self._bases or self._wildcards) and "-" not in word:
                words += [Word(start, end, label, True) for label in sorted(self._loosely(word))]
        for run in runs_of(text) if self._beginnings else ():
            letters = run.letters
            for at in compress(count(), map(self._beginnings.__contains__, letters)):
                end = at + 1
                while end <= len(letters) and (word := letters[at:end]) in self._beginnings:
                    if word in known and (token := run.token(at, end)):
                        ends = () if token.free else ((at, token.start), (end, token.end))
                        inside = tuple([b for a, b in ends if run.cut(a) is Cut.INSIDE]) if ends else ()
                        words.append(tuple.__new__(Word, (token.start, token.end, word, False, inside)))
                    end += 1
        if self._has_symbols:
            words += [word for word in _symbols(text) if word.label in known]
        return sorted(words) if len(words) > 1 else words

    def _loosely(self, word: str) -> set[str]:
        labels = (
            self._followers.keys() & self._bases(word) if self._bases and self._may_inflect(word) else set()
        )
        for clue in self._clues_in(word):
            labels.update(pattern for pattern in self._wildcards[clue] if fnmatchcase(word, pattern))
        return labels - {word}

    def _clues_in(self, word: str) -> Iterable[str]:
        if len(self._wildcards) <= _FEW_CLUES:
            return filter(word.__contains__, self._wildcards)
        parts = {word[at : at + size] for at in range(len(word)) for size in range(1, _CLUE_LETTERS + 1)}
        return parts & self._wildcards.keys()

    def _may_inflect(self, word: str) -> bool:
        """Spares most words in Latin letters the search through their affixes."""
        return word > _LATIN or not self._roots.isdisjoint((word[:2], word[:3], word[:4], word[:5]))

    def _paths(self, text: str, words: Iterable[Word]) -> list[Path]:
        """Each match of a form, in one pass. Only the latest way to a node is held, so nothing backtracks."""
        found: list[Path] = []
        held: dict[tuple[int, int], tuple[Word, ...]] = {}
        first = self._next[_ROOT].get(0, {})
        for word in words:
            reached: list[Path] = [(first[word.label], (word,))] if word.label in first else []
            for (node, gap), path in list(held.items()) if held else ():
                if word.start < path[-1].end:
                    continue
                if not _is_within(text, path[-1].end, word.start, gap):
                    del held[node, gap]
                elif following := self._next[node][gap].get(word.label):
                    reached.append((following, (*path, word)))
            for node, path in reached:
                if node in self._entries:
                    found.append((node, path))
                for gap in self._next.get(node, ()):
                    held[node, gap] = path
        return found

    def _longest(self, text: str, paths: list[Path]) -> list[Match[Value]]:
        """The entries' matches. Of those that overlap, the one with most words, then the closest, wins."""
        fits = []
        for node, path in paths:
            written = [text[word.start : word.end] for word in path]
            size = sum(map(len, written))
            rank = (-len(path), sum(word.loose for word in path), -size, path[-1].end - path[0].start)
            for order, words, concept, value in self._entries[node]:
                if (misfit := _case_misfit(words, written)) is not None:
                    fits.append(((*rank, path[0].start, misfit, order), path, words, concept, value))
        places: list[tuple[tuple[Word, ...], str, dict[str, Value]]] = []
        # For each letter of the text, the place that has it.
        taken: dict[int, int] = {}
        for _, path, words, concept, value in sorted(fits, key=lambda fit: fit[0]):
            letters = [at for word in path for at in range(word.start, word.end)]
            owners = set(map(taken.get, letters)) - {None}
            if not owners:
                taken.update(dict.fromkeys(letters, len(places)))
                places.append((path, "".join(words), {concept: value}))
            elif len(owners) == 1:
                best, _, readings = places[owners.pop() or 0]
                # The same words, but for what an apostrophe joins to them.
                if path == best or (len(path) == len(best) and all(map(_share_a_word, path, best))):
                    readings.setdefault(concept, value)
        matches = []
        for path, form, readings in sorted(places, key=lambda place: place[0]):
            start, end = path[0].start, path[0].end
            # A match stops short of a gap that holds another name.
            for word in path[1:]:
                if not taken.keys().isdisjoint(range(end, word.start)):
                    break
                end = word.end
            is_half = (form != form.lower() or is_unspaced(form)) and _is_half(text, start, end, taken)
            matches.append(Match(start, end, key_of(text[start:end]), readings, not is_half))
        return matches


_NOTHING: tuple[tuple[()], tuple[()], set[str]] = ((), (), set())


def ways_to_write(form: str) -> Iterator[list[str]]:
    """A form's words. Where a script has no spaces, the joints of a name may be left out."""
    if form.isascii() and form.isalpha():
        yield [form]
        return
    text = form.replace("*", _STAR)
    ways = (JOINERS.sub(" ", text), JOINERS.sub("", text).replace(" ", "")) if is_unspaced(text) else (text,)
    for way in dict.fromkeys(ways):
        spans = [(token.start, token.end) for token in tokens_of(way) if "-" not in token.key]
        spans += [(run.starts[0], run.ends[-1]) for run in runs_of(way)]
        spans += [(symbol.start, symbol.end) for symbol in _symbols(way)]
        words, reached = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= reached:
                words.append(way[start:end].replace(_STAR, "*"))
                reached = end
        yield words


def _symbols(text: str) -> list[Word]:
    return [Word(*match.span(), fold(match[0])) for match in _SYMBOL.finditer(text)]


def _is_within(text: str, start: int, end: int, gap: int) -> bool:
    """Whether at most `gap` words stand in a stretch of the text. With no gap, no punctuation may."""
    if not gap:
        return _BETWEEN_WORDS.fullmatch(text, start, end) is not None
    return gap >= _ANY_WORDS or sum(any(map(str.isalnum, each)) for each in text[start:end].split()) <= gap


def _share_a_word(one: Word, other: Word) -> bool:
    return one.start < other.end and other.start < one.end and not is_unspaced(one.label)


def _case_misfit(form: list[str], written: list[str]) -> int | None:
    """How many words are cased otherwise than in the form, or None if the case rules the form out."""
    if form == written:
        return 0
    pairs = [[sum(map(str.istitle, word)) for word in pair] for pair in zip(form, written, strict=True)]
    if any(wanted for wanted, _ in pairs) and not any(wanted and seen for wanted, seen in pairs):
        return None
    if any(word.isupper() and seen < wanted > 1 for word, (wanted, seen) in zip(form, pairs, strict=True)):
        return None
    return sum(wanted != seen for wanted, seen in pairs)


def _is_half(text: str, start: int, end: int, taken: Container[int]) -> bool:
    """Whether the name runs on into something that was not matched: Beth-El, ダンス, C++."""
    return bool(
        (start - 2 not in taken and _HALF_BEFORE.match(text, start))
        or (end + 1 not in taken and _HALF_AFTER.match(text, end))
        or (start - 1 not in taken and _IN_KATAKANA.match(text, start))
        or (end not in taken and (_IN_KATAKANA.match(text, end) or _SIGNS.match(text, end)))
    )
