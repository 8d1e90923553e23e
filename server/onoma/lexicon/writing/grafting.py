"""Another spelling's stem with a word's own affixes, since a fix for spelling must leave grammar alone."""

from itertools import product

from onoma.core.text import is_hangul, is_unspaced
from onoma.lexicon.forms.edges import Edges
from onoma.lexicon.forms.listed import affixed, without_clitics
from onoma.lexicon.forms.respelling import is_vowel
from onoma.lexicon.forms.variation import bare_word, distance
from onoma.lexicon.writing.inflection import with_last_marks

_SHORTEST_STEM = 3
# Stems with more changes than this for each letter may be two names.
_ONE_NAME = 0.4


def grafted(edges: Edges, word: str, form: str) -> str:
    """`form` itself, unless the two have stems that are more alike, and that join an affix alike."""
    if is_unspaced(word) or _distance(word, form) < 2:
        return form
    if stems := _likest([word, *without_clitics(word)], [form, *without_clitics(form)], joint=0):
        return with_last_marks(word, word.removesuffix(stems[0]) + stems[1])
    # Each word of a name may decline, and only the last would keep its case.
    if not edges.ends_change or " " in form or _may_end_alike(word, form):
        return form
    if stems := _likest(_without_endings(edges, word), _without_endings(edges, form), joint=-1):
        stem, ending = stems[1], word.removeprefix(stems[0])
        if ending and stem.endswith(ending):
            return form
        return (affixed("", stem, ending) or form) if is_hangul(stem[-1]) else stem + ending
    return form


def _likest(ours: list[str], theirs: list[str], joint: int) -> tuple[str, str] | None:
    """The pair that differs least, and of those the longest. Each list begins with the whole word."""
    pairs = [(a, b) for a, b in product(ours, theirs) if bare_word(a)[joint] == bare_word(b)[joint]]
    best = min(pairs, key=lambda pair: (_distance(*pair), -len("".join(pair))), default=None)
    if best is None or not 0 < (changes := _distance(*best)) < _distance(ours[0], theirs[0]):
        return None
    return best if changes <= _ONE_NAME * max(len(bare_word(stem)) for stem in best) else None


def _may_end_alike(word: str, form: str) -> bool:
    """A last syllable that differs only in its vowel is likelier the name's own: Shunem, Shunam."""
    ours, its = bare_word(word), bare_word(form)
    return ours[-1] == its[-1] and ours[-3:-2] == its[-3:-2] and is_vowel(ours[-2]) and is_vowel(its[-2])


def _without_endings(edges: Edges, word: str) -> list[str]:
    cuts = (at for at in range(len(word) - 1, 0, -1) if len(bare_word(word[:at])) >= _SHORTEST_STEM)
    return [word, *(word[:at] for at in cuts if edges.is_usual_ending(bare_word(word[at:])))]


def _distance(one: str, other: str) -> int:
    return distance(bare_word(one), bare_word(other))
