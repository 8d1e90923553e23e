"""Telling a segment that was copied from its source from one that was translated."""

from onoma.core.model import Passage
from onoma.core.text import WORD, fold, words

# A segment that is little but a name may rightly be the same in both languages.
_WORDS_IN_A_COPY = 2


def is_copied_segment(passage: Passage) -> bool:
    source = " ".join([part.text for part in passage.source])
    text = passage.segment.text
    if not source or not 0.8 < len(text) / len(source) < 1.25:
        return False
    # Nearly always the first words differ, and the others need not be found.
    first, its_first = WORD.search(text), WORD.search(source)
    if not (first and its_first and fold(first[0]) == fold(its_first[0])):
        return False
    text, source = fold(text), fold(source)
    written = words(text)
    in_names = sum(len(words(name.word)) for name in passage.names)
    return len(written) - in_names >= _WORDS_IN_A_COPY and written == words(source)
