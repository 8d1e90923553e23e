"""Learning a lexicon from a draft."""

from collections.abc import Callable, Sequence

from onoma.core.model import Catalogue, Passage
from onoma.learn.alignment import align
from onoma.learn.corpus import Names, spaced_words
from onoma.learn.phrases import find_phrases
from onoma.learn.resemblance import Speller
from onoma.learn.summary import summarise
from onoma.learn.unspaced import with_unspaced_words
from onoma.lexicon.lexicon import Lexicon
from onoma.link.copying import is_copied_segment


def learn(
    passages: Sequence[Passage], catalogue: Catalogue, progress: Callable[[float], None] | None = None
) -> Lexicon:
    """Learn how the passages render each name. `progress` gets the share done, and may raise to cancel."""
    step = progress or (lambda _: None)
    translated = [passage for passage in passages if not (passage.source and is_copied_segment(passage))]
    # Scripture goes in the order of its source, so that the names of files make no difference.
    translated.sort(key=lambda passage: passage.original[:1])
    names = Names(translated, catalogue)
    if not names.concepts:
        return Lexicon()
    texts, speller = [passage.segment.text for passage in translated], Speller(names)
    words = with_unspaced_words(spaced_words(texts), texts, names, speller)
    if not words.keys:
        return Lexicon()
    step(0.25)
    links = align(names, words, speller, lambda done: step(0.25 + 0.6 * done))
    lexicon = summarise(names, words, links, find_phrases(names, words, links, speller))
    step(1)
    return lexicon
