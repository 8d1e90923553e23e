"""Finding a glossary's term in a translation. Unlike a name it loses its capital, inflects and compounds."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex
from rapidfuzz.distance import Prefix

from onoma.core.segments import Span
from onoma.core.text import fold, is_unspaced, word_spans, words

# How many letters at its end a word may lose to inflection, by its length.
_ENDING = (0, 0, 0, 0, 1, 2, 2, 3, 3, 3, 4)
_LONGEST_SUFFIX = 5
# A shorter stem is inside too many other words, so it must begin or end the compound.
_INNER_STEM = 4
# Articles and prepositions, which come and go inside a phrase.
_SMALL = 3
_ARTICLES = ("Le", "Les", "Il", "La", "O", "A", "Os", "As")
_WORDS_BETWEEN = 5
_VOWEL = regex.compile("[aeiouyаеиоуыэюяіαεηιουω]")
# What German and Dutch put between a verb and its particle.
_INFIXES = ("ge", "zu")


def find_term(
    text: str, forms: Iterable[str], source: str, barred: Sequence[Span], is_sure: bool
) -> Span | None:
    """Where one of the forms stands. Unless the entry `is_sure` to be a term, it may be a name."""
    spans = [span for span in word_spans(text) if all(span.end <= a or span.start >= b for a, b in barred)]
    written, copied = [text[start:end] for start, end in spans], set(map(_plain, words(source)))
    for form in forms:
        if "*" in form or is_unspaced(form) or form.isupper():
            continue
        parts = words(form)
        parts = [part for part in parts if len(part) > _SMALL or not part.islower()] or parts
        is_free = is_sure or len(parts) > 1
        # A name's article may fuse with a preposition: Le Caire, au Caire.
        parts = parts[1:] if len(parts) > 1 and parts[0] in _ARTICLES else parts
        places = [
            [
                at
                for at, word in enumerate(written)
                if (is_free or _is_no_name(part, word)) and _has(_plain(word), _plain(part), copied)
                if is_sure or not _differs_in_accents(part, word)
            ]
            for part in parts
        ]
        for first in places[0] if places and all(places) else ():
            nearest = [min(each, key=lambda at: abs(at - first)) for each in places]
            if max(nearest) - min(nearest) < len(parts) + _WORDS_BETWEEN:
                return Span(spans[min(nearest)].start, spans[max(nearest)].end)
        if (
            is_sure
            and len(parts) == 1
            and (at := _parted(_plain(form), list(map(_plain, written)))) is not None
        ):
            return spans[at]
    return None


def _differs_in_accents(form: str, word: str) -> bool:
    """With no ending to move them, that is a slip in a name."""
    return _plain(form) == _plain(word) and fold(form) != fold(word)


def _is_no_name(form: str, word: str) -> bool:
    """Whether a word shows by its case that it has the form as a common noun. Dan is not in Jordan."""
    if word.islower():
        return len(form) > _SMALL and (len(form) > _INNER_STEM or _plain(word).startswith(_plain(form)))
    return len(form) > _INNER_STEM and _plain(form) in _plain(word)[_SMALL:]


def _has(word: str, form: str, copied: set[str]) -> bool:
    if len(form) < _SMALL:
        return word == form
    # Every way to be the form keeps its first letters, and most words fail here.
    if form[:2] not in word:
        return False
    # An elided article is no part of the word.
    word = word.rpartition("'")[2] if "'" not in form and "'" in word[:5] else word
    if form in word:
        before, _, after = word.partition(form)
        return len(form) >= _INNER_STEM or not before or (len(before) >= _SMALL and len(after) < _SMALL)
    # A copy of the source may happen to begin like its translation.
    return word not in copied and (
        _inflects(word, form) or any(_inflects(word.replace(infix, "", 1), form) for infix in _INFIXES)
    )


def _inflects(word: str, form: str) -> bool:
    stem = form[: len(form) - _ENDING[min(len(form), len(_ENDING) - 1)]]
    at = word.find(stem)
    if at < 0:
        # A vowel may change with the ending: abbrechen, Abbruch. Alone, that is a slip.
        is_derived = len(stem) > _SMALL and word[-2:] != form[-2:] and word[:2] == stem[:2]
        return is_derived and _VOWEL.sub("a", word).startswith(
            _VOWEL.sub("a", form[: max(len(stem), _INNER_STEM + 1)])
        )
    if at and len(stem) <= _INNER_STEM:
        return False
    shared = Prefix.similarity(word[at:], form)
    ours, theirs = form[shared:], word[at + shared :]
    # A slip swaps letters, or is followed by the rest of the word.
    is_slip = ours and (sorted(ours) == sorted(theirs) or word[-2:] == form[-2:])
    return not is_slip and (len(theirs) <= _LONGEST_SUFFIX or len(stem) > _INNER_STEM)


def _parted(form: str, written: Sequence[str]) -> int | None:
    """A verb that stands apart from its particle, or a compound that is written as two words."""
    rests = [form[len(word) :] for word in written if len(word) > 1 and form.startswith(word)]
    found = (
        at for rest in rests if len(rest) > _SMALL for at, word in enumerate(written) if _inflects(word, rest)
    )
    return next(found, None)


@lru_cache(maxsize=1 << 16)
def _plain(word: str) -> str:
    """Inflection moves accents, and adds an umlaut."""
    letters = unicodedata.normalize("NFD", fold(word))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
