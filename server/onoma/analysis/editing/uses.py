"""Every use of one spelling of a name, also where the source has only a pronoun."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from math import inf
from pathlib import Path
from typing import NamedTuple

from onoma.analysis.editing.file_index import NOT_LOOKED_AT, FileIndex
from onoma.analysis.editing.people import Cast
from onoma.analysis.first_check import links_in_steps
from onoma.analysis.translation import Result, Translation
from onoma.core.model import Passage
from onoma.core.segments import Part, Segment, Span
from onoma.core.steps import Steps, one_by_one
from onoma.core.text import FOLDED_WORDS, fold, is_unspaced, word_spans
from onoma.core.tokens import CAPITAL, LOWER, UPPER, follows_a_word, is_small, key_of
from onoma.lexicon.forms.respelling import Stem
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.inflection import base_of
from onoma.link.linker import Linker
from onoma.rules.findings import Findings
from onoma.scripture.bearers import Bearer, any_bearer, same_name
from onoma.scripture.distances import STORY

# A word is the name if this share of its uses is in such stories, and no other name if it has this share.
_NEARLY_ALL = 0.8
# A shorter form is the stem of a longer one unless this share of its uses goes on with the same letter.
_ONE_WAY = 0.8
_VIRAMA = 9
# A short name that so many verses render is hardly ever a part of another word.
_WELL_KNOWN = 200
# A word that two related names share follows the one that has this share of its uses.
_A_FAIR_SHARE = 0.3
# A form that the draft has not had before is known by so many first letters of one that it has.
_BEGINNING = 4


class Doubt(Enum):
    """Why a word is not renamed."""

    ENDING = auto()
    OTHER_FORM = auto()
    OTHER_NAME = auto()
    OTHER_BEARER = auto()
    COMMON_WORD = auto()
    COMPARED = auto()
    NOT_TEXT = auto()
    NOT_WRITABLE = auto()


class Occurrence(NamedTuple):
    path: Path
    segment: Segment
    # In the segment's text.
    span: Span
    doubt: Doubt | None = None
    # The linked word that it is, or is a part of.
    mention: Mention | None = None
    # How many verses away the source has the name.
    distance: float = inf

    @property
    def word(self) -> str:
        return self.segment.text[self.span.start : self.span.end]

    @property
    def concept(self) -> str:
        """The id that it renders, if it is linked."""
        return self.mention.concept if self.mention and self.mention.name else ""

    def is_compared_with(self, new: str) -> bool:
        """A note that has both spellings is about their difference: "Penuel is a variant of Peniel"."""
        text = self.segment.text if self.segment.part is Part.NOTE else ""
        rest = f"{text[: self.span.start]} {text[self.span.end :]}"
        return new in rest if is_unspaced(new) else bool(re.search(rf"(?<!\w){re.escape(new)}(?!\w)", rest))


def plain_spelling(renderings: Renderings, mention: Mention) -> str:
    """The spelling that a mention is a form of. The commonest form may itself have an affix."""
    base, forms = base_of(renderings, mention), renderings.right_forms(mention.concept)
    if mention.verdict is not Verdict.RIGHT or any(form.decided and form.text == base for form in forms):
        return base
    uses = Counter({form.text: form.use.times for form in forms})
    if fold(base) not in fold(mention.text) and uses[mention.text] > uses[base]:
        base = mention.text
    folded, whole = {form: FOLDED_WORDS[form] for form in uses}, fold(base)
    for spelling in sorted(uses, key=lambda spelling: len(folded[spelling])):
        # A virama gives way to the vowel of an ending.
        stem = FOLDED_WORDS[spelling[:-1] if unicodedata.combining(spelling[-1]) == _VIRAMA else spelling]
        if not stem or stem not in whole:
            continue
        around: Counter[tuple[str, str]] = Counter()
        for form, times in uses.items():
            before, found, after = folded[form].partition(stem)
            around[before[-1:], after[:1]] += times * bool(found)
        starts_at_capital = base.endswith(spelling) and spelling[0].isupper()
        if starts_at_capital or max(around.values()) < _ONE_WAY * around.total():
            return base if folded[spelling] == whole else spelling
    return base


def family_of(renderings: Renderings, concept: str, spelling: str, person: Bearer | None = None) -> list[str]:
    """A name, its other ids for this person, and the relatives that the translation writes the same way."""
    decisions, stem = renderings.table.decisions, Stem(spelling)
    bundled = decisions[concept].of or concept if concept in decisions else concept
    own = {id_ for id_ in same_name(bundled) if id_ in (person or any_bearer(bundled)).concepts}
    kin = {bundled, *own, *renderings.concept(bundled).related}
    kin |= {decision.id for decision in decisions.values() if decision.of in kin}

    def is_written_so(other: str) -> bool:
        if other in own or (person and other in decisions and decisions[other].whom == person):
            return True
        known, rendering, decided, *_ = renderings.profile(other)
        is_same_name = not decided and known.name == renderings.concept(concept).name
        is_alike = fold(rendering or "") == fold(spelling) or (is_same_name and stem.parts[rendering or ""])
        return bool(rendering and is_alike) and known.kind != "title"

    return [concept, *filter(is_written_so, sorted(kin - {concept}))]


def linked_in(translation: Translation, path: Path) -> Steps[Result]:
    """Enough for `uses_of`, which needs neither findings nor the links of headings and notes."""
    yield from links_in_steps(translation, path)
    return _with_links(translation, path, translation.link(path).links)


def linked_for(translation: Translation, path: Path, family: Sequence[str], stem: Stem) -> Steps[Result]:
    """The same in a fraction of the time: only what may have the name is linked."""
    cache, key, draft = translation.snapshot.cache, translation.result_key(path), translation.draft(path)
    if cache.last_key(("link", path)) == key:
        return (yield from linked_in(translation, path))
    slot, asked = ("linked for", path), (key, family, stem.name)
    if cache.last_key(slot) != asked:
        links = yield from one_by_one(map(_linking_for(translation.linker, family, stem), draft.passages))
        cache.put(slot, asked, links)
    return _with_links(translation, path, cache.last(slot))


def _with_links(translation: Translation, path: Path, links: Sequence[Links]) -> Result:
    parts = [(part, NOT_LOOKED_AT) for part in translation.parts(path)]
    return Result(translation.draft(path), Findings(), links, parts)


def _linking_for(linker: Linker, family: Sequence[str], stem: Stem) -> Callable[[Passage], Links]:
    ids = set(family)
    decisions = filter(None, map(linker.table.decisions.get, family))
    forms = [form for each in decisions for form in (*each.forms, *each.reject)]
    forms += (spelling.text for id_ in family for spelling in linker.profile(id_).spellings)
    beginnings = {
        fold(form[slice(*word)])[:_BEGINNING]
        for form in (stem.name, *forms)
        for word in islice(word_spans(form), 1)
    }
    may_have_it = re.compile("|".join(map(re.escape, [stem.core, *sorted(beginnings)]))).search

    def links(passage: Passage) -> Links:
        is_asked = not ids.isdisjoint([name.concept for name in linker.names(passage)])
        return linker.link(passage) if is_asked or may_have_it(fold(passage.segment.text)) else NOT_LOOKED_AT

    return links


def uses_of(
    linker: Linker,
    files: Sequence[FileIndex],
    family: Sequence[str],
    stem: Stem,
    person: Bearer | None = None,
) -> Steps[list[Occurrence]]:
    """The one choice of the words that are this name so spelled, and those that may be, with their doubts."""
    renderings, by_file, uses = linker.renderings, [], []
    for file in files:
        by_file.append((file.result, (yield from _candidates(linker, file, family, stem))))
    words = _Words(renderings, [each for _, candidates in by_file for each in candidates], family, stem)
    for result, candidates in by_file:
        cast = Cast(renderings, result, family[0]) if person and candidates else None
        for candidate in candidates:
            for use in _judged(renderings, words, candidate, family, stem):
                if not cast or cast.who(use.segment, use.mention) in (None, person):
                    uses.append(use)
                elif stem.parts[use.word] is not None:
                    uses.append(use._replace(doubt=Doubt.OTHER_BEARER))
            yield
    return uses


def _judged(
    renderings: Renderings, words: "_Words", use: Occurrence, family: Sequence[str], stem: Stem
) -> Iterator[Occurrence]:
    word, mention, distance = use.word, use.mention, use.distance
    is_ours = mention is not None and mention.concept in family
    if stem.parts[word] is None:
        if renderings.is_mostly_a_name(key_of(word)):
            yield use._replace(doubt=Doubt.OTHER_FORM)
    elif mention and not is_ours:
        is_akin = not distance or any(mention.concept in renderings.concept(id_).related for id_ in family)
        is_open = is_akin and len(mention.text) <= len(word) and not renderings.is_decided(mention.concept)
        is_shared = is_open and words.share_of(key_of(word), unknown=0) >= _A_FAIR_SHARE
        if is_shared or _is_compound(renderings, word, stem, mention.concept):
            yield use
        elif (is_akin and stem.is_whole_in(word)) or fold(mention.text) == fold(stem.name):
            yield use._replace(doubt=Doubt.OTHER_NAME)
    elif mention and not stem.is_whole_in(word) and not _is_surely_right(mention, stem):
        yield use._replace(doubt=Doubt.OTHER_FORM)
    elif (mention and mention.name) or words.is_the_name(use):
        yield use
    elif mention or words.may_be_the_name(word, distance):
        yield use._replace(doubt=Doubt.COMMON_WORD)


def _candidates(
    linker: Linker, file: FileIndex, family: Sequence[str], stem: Stem
) -> Steps[list[Occurrence]]:
    """The words that have the stem or render the name, also in headings, notes and verses with no source."""
    path, starts, named = file.result.draft.path, file.starts, file.naming(family)

    def distance_of(segment: Segment) -> float:
        index = bisect_left(starts, segment.start)
        after = bisect_left(named, index)
        distance = min((abs(at - index) for at in named[max(after - 1, 0) : after + 1]), default=inf)
        if segment.part:
            return distance + 1
        # Lines and messages tell no story.
        return distance if segment.verses or not distance else inf

    found = []
    for segment, links in file.having(stem.core, family):
        spans = list(stem.find(segment.text))
        mentions = links.mentions if links else linker.link(Passage(segment, ())).mentions if spans else ()
        spans += [
            m.span for m in mentions if m.concept in family and not any(_meet(m.span, s) for s in spans)
        ]
        for span in sorted(spans):
            here = [mention for mention in mentions if _meet(mention.span, span)]
            mention = min(here, key=lambda mention: mention.concept not in family, default=None)
            found.append(Occurrence(path, segment, span, None, mention, distance_of(segment)))
        yield
    return found


def _is_surely_right(mention: Mention, stem: Stem) -> bool:
    is_telling = mention.sure or key_of(mention.text)[0] != LOWER or stem.is_plain_in(mention.text)
    return mention.verdict is Verdict.RIGHT and (is_telling or not mention.name)


def _is_compound(renderings: Renderings, word: str, stem: Stem, other: str) -> bool:
    """Whether the word is this name with another written on to it, as Tamil has Jesus Christ."""
    parts, second = stem.parts[word], renderings.profile(other).rendering
    return bool(
        parts and second and stem.is_whole_in(word) and Stem(second).is_plain_in("".join(parts.suffix))
    )


def _meet(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


class _Words:
    """What the whole draft shows of a word that the source does not ask for."""

    def __init__(
        self, renderings: Renderings, candidates: list[Occurrence], family: Sequence[str], stem: Stem
    ) -> None:
        self._renderings, self._family, self._stem = renderings, family, stem
        self._near: defaultdict[str, list[bool]] = defaultdict(list)
        self._linked: set[str] = set()
        for use in candidates:
            mention = use.mention
            if use.segment.part or (mention and mention.concept not in family):
                continue
            self._near[key := key_of(use.word)].append(use.distance <= STORY)
            if mention and mention.name and mention.verdict is Verdict.RIGHT:
                self._linked.add(key)
        self._longer = [
            form.text
            for key, form in (renderings.lexicon.forms.items() if is_unspaced(stem.name) else ())
            if stem.name in form.text and form.text != stem.name
            if form.linked > 1 and self.share_of(key, unknown=0) < _A_FAIR_SHARE
        ]
        self._rendered = sum(renderings.coverage(concept)[0] for concept in family)
        near = [each for key in self._linked for each in self._near[key]]
        self._is_seldom_else = sum(near) >= _NEARLY_ALL * len(near)

    def is_the_name(self, use: Occurrence) -> bool:
        word, key, distance = use.word, key_of(use.word), use.distance
        if (
            self._is_inside_another(use)
            or not self._is_a_form(word)
            or self.share_of(key, unknown=1) < _NEARLY_ALL
        ):
            return False
        near = self._near.get(key) or [distance <= STORY]
        if key[0] != LOWER:
            small = len(self._near.get(LOWER + key[1:], ()))
            is_also_small = small > (1 - _NEARLY_ALL) * len(near)
            if is_also_small and not follows_a_word(use.segment.text, use.span.start):
                return False
            is_known = self._is_linked(key) or key[1:] == fold(self._stem.name)
            if is_known and self._renderings.is_mostly_a_name(key):
                return True
        # Letters that are often something else, or that may meet by chance, need more than good company.
        is_telling = self._stem.is_plain_in(word) or self._rendered >= _WELL_KNOWN
        if not self._is_seldom_else or not (is_telling or distance <= STORY):
            return False
        return sum(near) >= _NEARLY_ALL * len(near)

    def may_be_the_name(self, word: str, distance: float) -> bool:
        parts = self._stem.parts[word]
        is_whole = self._stem.is_whole_in(word) and not self._lacks_capitals(word)
        has_its_case = parts is not None and parts.stem[0].isupper() == self._stem.name[0].isupper()
        return self._is_a_form(word) or (is_whole and has_its_case and distance <= STORY)

    def _is_inside_another(self, use: Occurrence) -> bool:
        """Without spaces, Asa is also the start of Azariah."""
        text, start = use.segment.text, use.span.start
        return any(
            text.startswith(name, max(start - name.index(self._stem.name), 0)) for name in self._longer
        )

    def _is_linked(self, key: str) -> bool:
        """A title may be in capitals."""
        return key in self._linked or (key[0] == UPPER and CAPITAL + key[1:] in self._linked)

    def _is_a_form(self, word: str) -> bool:
        """It renders the name somewhere, or is the name with affixes that other names have too."""
        parts, grammar = self._stem.parts[word], self._renderings.grammar
        if self._is_linked(key_of(word)):
            return True
        if parts is None or self._lacks_capitals(word):
            return False
        prefix, _, suffix = (fold("".join(part)) for part in parts)
        if not self._stem.is_whole_in(word):
            is_inflected = bool(suffix) and grammar.is_prefix(prefix) and grammar.is_suffix(suffix)
            return is_inflected and self._stem.is_plain_in(word)
        is_marked_off = prefix.endswith("'") or (parts.stem[0].isupper() and not word.isupper())
        return (is_marked_off or grammar.is_prefix(prefix)) and (
            suffix[:1] == "'" or grammar.is_suffix(suffix)
        )

    def _lacks_capitals(self, word: str) -> bool:
        """The word "mark" is not Mark, and "Lord" is not LORD."""
        name, parts = key_of(self._stem.name), self._stem.parts[word]
        if name[0] == UPPER:
            return parts is None or not "".join(parts.stem).isupper()
        return name[0] != LOWER and is_small(key_of(word))

    def share_of(self, key: str, unknown: float) -> float:
        """How much of what a word renders is this name, and not a title or another name."""
        form = self._renderings.lexicon.forms.get(key)
        if form is None:
            return unknown
        decisions = self._renderings.table.decisions
        ours = {*self._family, *(decisions[each].of for each in self._family if each in decisions)}
        return sum(use.times for each, use in form.uses.items() if each in ours) / max(form.linked, 1)
