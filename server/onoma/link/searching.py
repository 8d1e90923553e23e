"""Looking through the rest of a segment for a name that no known form renders."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from onoma.core.model import SourceName
from onoma.core.runs import Run, however_spaced, runs_of
from onoma.core.segments import Span
from onoma.core.text import fold, is_unspaced
from onoma.core.tokens import (
    LOWER,
    Token,
    follows_a_word,
    is_small,
    key_of,
    letters_of,
    tokens_of,
)
from onoma.lexicon.forms.sounds import ALIKE, likeness, romanise
from onoma.lexicon.forms.variation import Relation, bare
from onoma.lexicon.judging import Judgement
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.link.matcher import Match

# A word is worth judging if it has this share of the first letters of one of the name's main forms.
_SOMEWHAT, _STEM = 0.5, 8
_WEAK = Judgement(Verdict.RIGHT, False)

Place = tuple[Span, Judgement]


class Search:
    """The words of one segment that are not accounted for."""

    def __init__(
        self,
        renderings: Renderings,
        text: str,
        linked: Sequence[Mention],
        spare: Sequence[Match[Judgement]] = (),
    ) -> None:
        self._renderings, self._text, self._linked, self._spare = renderings, text, linked, spare
        self._taken = [mention.span for mention in linked]
        self._other_names = [Span(s.start, s.end) for s in spare if _is_plainly_a_name(s)]

    def find(self, name: SourceName) -> Place | None:
        """Where the name stands after all, which is then taken."""
        concept = name.concept
        place = (
            self._copy(name)
            or self._form(concept)
            or self._fused(concept)
            or self._passed_over(concept)
            or self._first_rendering(concept)
        )
        if place:
            self._taken.append(place[0])
        return place

    def nearest_sound(self, concept: str) -> tuple[float, Span]:
        """How much, from 0 to 1, the likeliest rare word sounds like the name, and where it is."""
        renderings = self._renderings
        known = renderings.concept(concept)
        forms = [form.text for form in renderings.right_forms(concept)[:3]]
        # Christ is Masih to many, who follow its relative Messiah.
        forms = forms or [
            renderings.concept(id_).name for id_ in known.related if not renderings.is_title(id_)
        ]
        known = known._replace(spellings=(*known.spellings, *forms))
        scored = (
            (likeness(known, self._text[start:end]), Span(start, end))
            for start, end, key, _ in self._tokens
            if not is_small(key) and self._is_free(start, end)
            if key not in renderings.lexicon.ordinary
            or (key[0] != LOWER and follows_a_word(self._text, start))
        )
        return max(scored, default=(0.0, Span(0, 0)))

    def _is_free(self, start: int, end: int) -> bool:
        return all(end <= span.start or start >= span.end for span in (*self._taken, *self._other_names))

    def _is_in_another_name(self, concept: str, start: int, end: int) -> bool:
        """The table's Northern Ireland is not Ireland, though no space parts its words."""
        return any(
            self._renderings.hides(each.readings, (concept,))
            for each in self._spare
            if each.start <= start and end <= each.end and each.end - each.start > end - start
        )

    def _copy(self, name: SourceName) -> Place | None:
        """The source's own spelling of the name, perhaps with the translation's affixes."""
        renderings = self._renderings
        wanted = key_of(name.word or renderings.concept(name.concept).lemma)
        letters, right = letters_of(wanted), renderings.right_forms(name.concept)
        if not name.word and (self._text.isascii() or letters[:1] not in fold(self._text)):
            return None
        for start, end, key, _ in (*self._phrases(wanted.count(" ") + 1), *self._strings(len(letters))):
            if not letters or letters not in key or (key[0] == LOWER and wanted[0] != LOWER):
                continue
            if not self._is_free(start, end):
                continue
            untranslated = Judgement(Verdict.UNTRANSLATED, renderings.profile(name.concept).sure)
            if letters_of(key) == letters:
                if not any(known.use.times > 1 or known.decided for known in right):
                    return Span(start, end), _WEAK
                return Span(start, end), renderings.judge(name.concept, key) or untranslated
            # Where the source's spelling is the chosen one, it is no copy.
            is_chosen = any(known.decided and known.key == wanted for known in right)
            if renderings.is_decided(name.concept) and len(letters) > 3 and not is_chosen:
                judgement = renderings.judge(name.concept, key)
                return Span(
                    start, end
                ), judgement if judgement and judgement.verdict is Verdict.RIGHT else untranslated
        return None

    def _form(self, concept: str) -> Place | None:
        """An inflection of the concept's rendering, or a near miss of it."""
        ordinary, judge = self._renderings.lexicon.ordinary, self._renderings.judge
        forms = self._renderings.right_forms(concept)
        stems = {form.letters[:_STEM] for index, form in enumerate(forms) if index < 4 or form.decided}
        stems.update(form.letters[:_STEM] for form in self._renderings.rejected_forms(concept))
        # A common word may be a slip that is made often, but hardly beside the name's right form.
        may_be_common = self._renderings.is_decided(concept) and all(
            m.concept != concept for m in self._linked
        )
        found = [
            (judgement.relation, start - end, Span(start, end), judgement)
            for start, end, key, _ in self._candidates(concept)
            if _resembles(bare(key), stems)
            and self._is_free(start, end)
            and not self._is_in_another_name(concept, start, end)
            and (judgement := judge(concept, key))
            and judgement.verdict is not Verdict.OUTRANKED
            and (
                key not in ordinary
                or judgement.relation.is_grammar
                or (may_be_common and (key[0] != LOWER or judgement.relation is not Relation.GARBLED))
            )
        ]
        return min(found, key=lambda entry: entry[:3])[2:] if found else None

    def _fused(self, concept: str) -> Place | None:
        """The rendering inside another name's word, as where a language writes "Jesus Christ" as one."""
        if any(mention.concept == concept for mention in self._linked):
            return None
        forms = [romanise(form.text) for form in self._renderings.right_forms(concept)[:5]]
        stems = [form[: max(4, len(form) - 1)] for form in forms if len(form) > 3]
        for mention in self._linked:
            letters = romanise(mention.text)
            if any(stem in letters and len(letters) > len(stem) + 4 for stem in stems):
                return mention.span, _WEAK
        return None

    def _passed_over(self, concept: str) -> Place | None:
        """A poor spelling of this name that pairing left, in case a search would do better."""
        for start, end, _, readings, _, _ in self._spare:
            if concept in readings and self._is_free(start, end):
                return Span(start, end), readings[concept]
        return None

    def _first_rendering(self, concept: str) -> Place | None:
        """For a name with no rendering yet, a form of a relative's, or a word that sounds like it."""
        renderings = self._renderings
        if renderings.right_forms(concept):
            return None
        for relative in renderings.relatives(concept):
            if not renderings.is_title(relative) and (place := self._form(relative)):
                return place[0], _WEAK
        alike, span = self.nearest_sound(concept)
        return (span, _WEAK) if alike >= ALIKE else None

    def _candidates(self, concept: str) -> Iterator[Token]:
        known = self._renderings.right_forms(concept)
        for size in sorted({n for form in known for n in (1, form.key.count(" ") + form.key.count("-") + 1)}):
            yield from self._phrases(size)
        for form in known[:3]:
            if len(form.letters) > 2 and is_unspaced(form.letters):
                yield from self._near_strings(form.letters)

    def _phrases(self, size: int) -> Iterator[Token]:
        if size == 1:
            yield from self._tokens
            return
        whole = [*self._tokens[:1], *(b for a, b in pairwise(self._tokens) if b.start >= a.end and b.free)]
        for index in range(len(whole) - size + 1):
            words = whole[index : index + size]
            if all(self._text[a.end : b.start].isspace() for a, b in pairwise(words)):
                start, end = words[0].start, words[-1].end
                yield Token(start, end, key_of(self._text[start:end]))

    @cached_property
    def _tokens(self) -> Sequence[Token]:
        return tokens_of(self._text)

    @cached_property
    def _runs(self) -> list[Run]:
        return list(runs_of(self._text))

    def _strings(self, size: int, first: str = "") -> Iterator[Token]:
        for run in self._runs if size else ():
            for at in range(len(run.letters) - size + 1):
                if run.letters.startswith(first, at) and (token := run.token(at, at + size)):
                    yield token

    def _near_strings(self, form: str) -> Iterator[Token]:
        """Strings that keep enough of the form to tell them from the text around them."""
        for match in however_spaced(form).finditer(self._text) if " " in self._text else ():
            yield Token(*match.span(), LOWER + form)
        for size in range(max(len(form) - 2, 2), len(form) + 3):
            for token in self._strings(size, form[0]):
                if token.key[-1] == form[-1] or sorted(letters_of(token.key)) == sorted(form):
                    yield token


def _resembles(letters: str, stems: set[str]) -> bool:
    # Twice as quick as any(), and it runs for every word of the segment.
    for stem in stems:  # noqa: SIM110
        if LCSseq.similarity(stem, letters) >= _SOMEWHAT * len(stem):
            return True
    return False


def _is_plainly_a_name(match: Match[Judgement]) -> bool:
    if not match.free or not match.telling or is_unspaced(letters_of(match.key)):
        return False
    return Judgement(Verdict.RIGHT, True, Relation.SAME) in match.readings.values()
