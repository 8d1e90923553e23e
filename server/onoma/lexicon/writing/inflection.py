"""Moving the affixes and the case of one word to another."""

import re
import unicodedata
from typing import NamedTuple

from onoma.core.segments import Span
from onoma.core.text import fold, words
from onoma.core.tokens import key_of
from onoma.lexicon.forms.variation import Relation, bare, distance
from onoma.lexicon.judging import Rendering, nearest, plainest
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.renderings import Renderings

# How many letters at the end of a name an ending may take the place of.
_LONGEST_ENDING = 2
_USUAL_FORMS = 20
# The Arabic shadda belongs to the name, unlike the vowel beside it.
_DOUBLING = "\u0651"
_SENTENCE_START = re.compile(r"(?:^|[.!?])\W*$")


class Inflection(NamedTuple):
    """What a word has that its base has not, as written."""

    prefix: str = ""
    suffix: str = ""
    # The folded letters at the end of the base that the suffix replaces.
    dropped: str = ""


def base_of(renderings: Renderings, mention: Mention) -> str:
    """The plain form of which a mention is an inflection; the mention itself if it is of none."""
    word, grammar = Rendering.of(key_of(mention.text)), renderings.grammar
    rejected = mention.verdict is Verdict.REJECTED
    forms = (renderings.rejected_forms if rejected else renderings.right_forms)(mention.concept)
    related = [form for form in forms[:_USUAL_FORMS] if nearest(grammar, word, [form])[0].is_grammar]
    if listed := [form for form in related if form.decided]:
        base = min(listed, key=lambda form: form.letters != word.letters)
    else:
        base = plainest(related or [word._replace(text=mention.text)])
    if rejected:
        return base.text
    # Judah is a name of its own, though one letter would turn Judas into it.
    for relative in renderings.concept(mention.concept).related if base.letters not in word.letters else ():
        other = renderings.profile(relative).rendering
        if other and bare(key_of(other)) in word.letters and bare(key_of(other)) not in base.letters:
            inflects = grammar.relate(base.letters, word.letters) is Relation.INFLECTED
            # Both endings may be grammar elsewhere, yet the relative is the commoner name.
            is_established = (
                renderings.profile(relative).rendered > renderings.profile(mention.concept).rendered
            )
            if base.decided or is_established or not inflects:
                return other
    return base.text


def affixes_of(word: str, base: str) -> Inflection | None:
    written, stem = _letters(word), [fold(letter) for letter in _letters(base)]
    folded = [fold(letter) for letter in written]
    for size in range(len(stem), max(len(stem) - _LONGEST_ENDING, min(len(stem), 2)) - 1, -1):
        for start in range(len(written) - size + 1):
            if folded[start : start + size] == stem[:size]:
                return Inflection(
                    "".join(written[:start]), "".join(written[start + size :]), "".join(stem[size:])
                )
    return None


def reinflect(word: str, base: str, new: str) -> str:
    """`new` with the affixes and the case that `word` adds to `base`."""
    prefix, suffix, dropped = affixes_of(word, base) or Inflection()
    letters = _letters(new)
    if dropped and fold(new).endswith(dropped):
        letters = letters[: -len(dropped)]
    elif dropped:
        # The new name is of another pattern, so its ending cannot be told.
        suffix = ""
    if prefix[:1].isupper() and word[len(prefix) :].islower():
        # The language moves the capital to the prefix.
        letters[:1] = [letter.lower() for letter in letters[:1]]
    return with_case_of(word, base, prefix + "".join(letters) + suffix)


def with_case_of(word: str, base: str, new: str) -> str:
    """Capitals that the word has from its place, as in a heading or at the start of a sentence."""
    if word.isupper() and len(word) > 1 and not base.isupper():
        return new.upper()
    if word[:1].isupper() and base[:1].islower():
        return new[:1].upper() + new[1:]
    return new


def in_place(text: str, span: Span, base: str, new: str) -> str:
    """`new` with the capitals that a place calls for, as the word there, a form of `base`, shows them."""
    word = text[span.start : span.end]
    if word.isupper() and len(word) > 1:
        # LORD has capitals of its own, but JESUS for Jesús has them from its place.
        beside = (*words(text[: span.start])[-1:], *words(text[span.end :])[:1])
        if any(other.isupper() and len(other) > 1 for other in beside) or distance(fold(word), fold(new)) < 2:
            return new.upper()
    # A spelling such as iPhone keeps its small letter, and "mar Rojo" does inside a sentence.
    if starts_a_sentence(text, span.start):
        needs_capital = new.partition(" ")[0].islower()
    else:
        needs_capital = new.islower() and 2 * distance(fold(word), fold(new)) < len(new)
    if word[:1].isupper() and new[:1].islower() and needs_capital:
        new = new[:1].upper() + new[1:]
    return with_case_of(word, base, new)


def starts_a_sentence(text: str, at: int) -> bool:
    return _SENTENCE_START.search(text, 0, at) is not None


def with_last_marks(word: str, new: str) -> str:
    """`new` with the marks that end each word of `word`: in Arabic they are the case that the place needs."""
    old, parts = word.split(" "), new.split(" ")
    for index, (ours, theirs) in enumerate(zip(old, parts, strict=True)) if len(old) == len(parts) else ():
        marks, others = (each[len(_without_last_marks(each)) :] for each in (ours, theirs))
        if marks and others and fold(ours)[-1:] == fold(theirs)[-1:]:
            if (_DOUBLING in marks) != (_DOUBLING in others):
                marks = marks.replace(_DOUBLING, "") + _DOUBLING * (_DOUBLING in others)
            parts[index] = theirs.removesuffix(others) + marks
    return " ".join(parts)


def _without_last_marks(word: str) -> str:
    while word and not fold(word[-1]):
        word = word[:-1]
    return word


def _letters(word: str) -> list[str]:
    """Each letter together with the optional marks that follow it."""
    letters: list[str] = []
    for letter in unicodedata.normalize("NFC", word):
        if letters and not fold(letter):
            letters[-1] += letter
        else:
            letters.append(letter)
    return letters
