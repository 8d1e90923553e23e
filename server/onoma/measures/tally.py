"""What is counted in one segment. Every score, of any span, is made from these counts."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from onoma.core.model import Passage, Role
from onoma.core.segments import Segment
from onoma.core.text import UNSPACED_LETTER
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.measures.function_words import FunctionWords, folded_words
from onoma.scripture import source_verse

# What takes no room, and the vowel marks that Hebrew, Arabic and Syriac may be written without.
_UNCOUNTED = regex.compile(
    r"(?V1)[\p{Cf}\p{Variation_Selector}\u0640\u064b-\u065f\u0670[\p{M}&&[\p{Hebrew}\p{Arabic}\p{Syriac}]]]+"
)
# A copy keeps this share of the source's words, names aside, out of at least so many.
_NEARLY, _WORDS_IN_A_COPY = 0.8, 4
# Texts whose letters are less alike than this need no comparing by word.
_LETTERS_ALIKE = 0.6

# The ids that count in the source and in the translation. A copy of the source has None.
Counted = tuple[list[str], list[str] | None]


class NameCounts(NamedTuple):
    """A segment's names. A misspelled, rejected or untranslated form is not a name of the translation."""

    source: int = 0
    target: int = 0
    matched: int = 0
    misspelled: int = 0
    rejected: int = 0
    untranslated: int = 0
    # Rendered by a word that the team, or the rival translations, have passed over.
    outranked: int = 0
    # Source names that are absent while another name is surplus.
    swapped: int = 0


class Tally(NamedTuple):
    names: NameCounts
    # Folded. In a script without spaces they are single letters, and `unspaced` counts those.
    words: tuple[str, ...]
    unspaced: int
    # The words of the density, in which such letters are joined.
    whole_words: int
    content_words: int
    characters: int
    source_characters: int
    # Known for the Hebrew and Greek only.
    source_words: int
    source_content_words: int


def clipped(source: Iterable[str], target: Iterable[str]) -> NameCounts:
    """Count two sides' concept ids as KoBE does: a name matches at most as often as the source has it."""
    wanted, given = sorted(source), sorted(target)
    matched = len(wanted) if wanted == given else (Counter(wanted) & Counter(given)).total()
    return NameCounts(len(wanted), len(given), matched)


def pooled(counts: Iterable[NameCounts]) -> NameCounts:
    return NameCounts(*map(sum, zip(*counts, strict=True)))


def count_names(passage: Passage, links: Links) -> NameCounts:
    return counts_of(counted_names(passage, links), links)


def counts_of(counted: Counted, links: Links) -> NameCounts:
    source, target = counted
    if target is None:
        return NameCounts(source=len(source), untranslated=len(source))
    counts = clipped(source, target)
    if counts.matched == len(links.mentions) and not links.absent:
        return counts
    verdicts = Counter(each.verdict for each in links.mentions if each.name and _is_counted(each))
    return counts._replace(
        misspelled=verdicts[Verdict.MISSPELLED],
        rejected=verdicts[Verdict.REJECTED],
        untranslated=verdicts[Verdict.UNTRANSLATED],
        outranked=verdicts[Verdict.OUTRANKED],
        swapped=min(len(links.absent), counts.target - counts.matched),
    )


def counted_names(passage: Passage, links: Links) -> Counted:
    mentions = list(filter(_is_counted, links.mentions))
    source = [name.concept for name in links.absent] + [each.concept for each in mentions if each.name]
    if links.copied or (mentions and _is_nearly_a_copy(passage)):
        return source, None
    return source, [mention.concept for mention in mentions if mention.verdict is Verdict.RIGHT]


def tally(passage: Passage, links: Links, function_words: FunctionWords) -> Tally:
    text = passage.segment.text
    words = folded_words(text)
    unspaced = 0 if text.isascii() else len(UNSPACED_LETTER.findall(text))
    whole_words = function_words.whole_words(text) if unspaced else words
    verses = [verse for number in passage.original if (verse := source_verse(number)) and verse.words]
    lengths = [_length(part) for part in passage.source] or [verse.characters for verse in verses]
    lengths = [length for length in lengths if length]
    return Tally(
        count_names(passage, links),
        words,
        unspaced,
        len(whole_words),
        content_words=function_words.count_others(whole_words),
        characters=_length(passage.segment),
        # The verses of a bridge are joined by spaces.
        source_characters=sum(lengths) + len(lengths[1:]),
        source_words=sum(verse.words for verse in verses),
        source_content_words=sum(verse.content_words for verse in verses),
    )


def _is_counted(mention: Mention) -> bool:
    if mention.name is None:
        # "south" may render Negev, but elsewhere it is just a word.
        return mention.sure or not mention.text.islower()
    # Optional names count on neither side, so that every translation of a source has the same total.
    return mention.name.role is Role.REQUIRED


def _is_nearly_a_copy(passage: Passage) -> bool:
    """A few changed words must not buy a copy its names. Scripture is often adapted from a close dialect."""
    if passage.segment.verses or not passage.names:
        return False
    texts = passage.segment.text, " ".join(part.text for part in passage.source)
    if Indel.normalized_similarity(*texts, processor=str.casefold) < _LETTERS_ALIKE:
        return False
    names = {word for name in passage.names for word in folded_words(name.word)}
    ours, theirs = (
        [word for word in folded_words(text) if word not in names and word.isalpha()] for text in texts
    )
    return len(theirs) >= _WORDS_IN_A_COPY and Indel.normalized_similarity(ours, theirs) >= _NEARLY


def _length(segment: Segment) -> int:
    text = segment.shown()
    return len(text if text.isascii() else unicodedata.normalize("NFC", _UNCOUNTED.sub("", text)))
