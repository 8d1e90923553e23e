"""Looking through the rest of a segment for a name that no known form renders."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel

from onoma.linking.links import Verdict
from onoma.linking.renderings import Renderings, Standing
from onoma.linking.sounds import outline, romanise, spellings_of
from onoma.linking.tokens import LOWER, Token, key_of, letters_of, runs_of, tokens_of
from onoma.linking.variation import Relation, bare
from onoma.model import SourceName
from onoma.segments import Span
from onoma.text import fold, is_unspaced

# How alike in sound a word must be to pass for a name, and to leave a doubt that the name is absent.
ALIKE, FAINTLY_ALIKE = 0.8, 0.55


class Search:
    """The words of one segment that are not accounted for."""

    def __init__(self, renderings: Renderings, text: str, taken: Sequence[Span]) -> None:
        self._renderings, self._text = renderings, text
        self.taken = list(taken)
        self._tokens = tokens_of(text)
        self._runs = list(runs_of(text))

    def is_free(self, start: int, end: int) -> bool:
        return all(end <= span.start or start >= span.end for span in self.taken)

    def form_of(self, concept: str) -> tuple[Token, Standing] | None:
        """An inflection of the concept's rendering, or a near miss of it."""
        ordinary, judge = self._renderings.lexicon.ordinary, self._renderings.judge
        found = [
            (token, standing)
            for token in self._candidates(concept)
            if self.is_free(token.start, token.end)
            and (standing := judge(concept, token.key))
            and standing.verdict in (Verdict.RIGHT, Verdict.MISSPELLED)
            and (token.key not in ordinary or standing.relation <= Relation.INFLECTED)
        ]
        return min(found, key=lambda pair: (pair[1].relation, pair[0].start - pair[0].end), default=None)

    def fused_with_another(self, concept: str) -> Token | None:
        """A word that holds the rendering and more, as where a language writes two names as one."""
        stems = [form.letters for form in self._renderings.right_forms(concept)[:5] if len(form.letters) > 3]
        for token in self._tokens:
            letters = bare(token.key)
            if any(
                stem[: max(4, len(stem) - 1)] in letters and len(letters) > len(stem) + 3 for stem in stems
            ):
                if not self.is_free(token.start, token.end):
                    return token
        return None

    def copy_of(self, name: SourceName) -> Token | None:
        """The source's own spelling of the name."""
        if not name.word:
            return None
        wanted = key_of(name.word)
        tokens = [*self._phrases(name.word.count(" ") + 1), *self._strings({len(fold(name.word))})]
        copies = (token for token in tokens if letters_of(token.key) == letters_of(wanted))
        return next((t for t in copies if self.is_free(t.start, t.end) and t.key[0] <= wanted[0]), None)

    def sounding_like(self, concept: str) -> tuple[Token, float] | None:
        """The rare word that sounds most like the name, and how much, from 0 to 1."""
        renderings = self._renderings
        known = renderings.right_forms(concept)[:3]
        names = {*spellings_of(renderings.concept(concept)), *(romanise(form.text) for form in known)}
        lexicon = renderings.lexicon
        scored = [
            (token, max(_likeness(name, self._text[token.start : token.end]) for name in names))
            for token in self._tokens
            if names and token.key not in lexicon.ordinary and self.is_free(token.start, token.end)
            if token.key[0] != LOWER or not self._is_cased(token)
        ]
        return max(scored, key=lambda pair: pair[1], default=None)

    def _is_cased(self, token: Token) -> bool:
        return token.key[1:].upper() != token.key[1:]

    def _candidates(self, concept: str) -> Iterator[Token]:
        known = self._renderings.right_forms(concept)
        if not known:
            return
        for size in sorted({1, *(form.key.count(" ") + form.key.count("-") + 1 for form in known)}):
            yield from self._phrases(size)
        for form in known[:3]:
            if is_unspaced(form.letters):
                yield from self._near_strings(form.letters)

    def _phrases(self, size: int) -> Iterator[Token]:
        if size == 1:
            yield from self._tokens
            return
        whole = [
            t
            for before, t in zip([None, *self._tokens], self._tokens, strict=False)
            if not before or t.start >= before.end
        ]
        for index in range(len(whole) - size + 1):
            words = whole[index : index + size]
            if all(self._text[a.end : b.start].isspace() for a, b in zip(words, words[1:], strict=False)):
                yield Token(words[0].start, words[-1].end, key_of(self._text[words[0].start : words[-1].end]))

    def _strings(self, sizes: set[int]) -> Iterator[Token]:
        for run in self._runs:
            for size in sorted(sizes):
                for at in range(len(run.letters) - size + 1):
                    if size and run.is_boundary(at) and run.is_boundary(at + size):
                        yield run.token(at, at + size)

    def _near_strings(self, form: str) -> Iterator[Token]:
        """Strings that keep enough of the form to tell them from the text around them."""
        if len(form) < 3:
            return
        for token in self._strings({len(form) - 1, len(form), len(form) + 1}):
            letters = bare(token.key)
            framed = letters[0] == form[0] and letters[-1] == form[-1]
            if (
                framed
                or (sorted(letters) == sorted(form))
                or (len(form) > 3 and len(letters) == len(form) and letters[1:-1] == form[1:-1])
            ):
                yield token


@lru_cache(maxsize=1 << 14)
def _likeness(name: str, word: str) -> float:
    sounds, written = outline(name), outline(romanise(word))
    common = (len(sounds) + len(written) - Indel.distance(sounds, written)) / 2
    return common / max(0.7 * len(sounds) + 0.3 * max(len(written), len(sounds)), 1)
