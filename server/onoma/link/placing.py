"""Where in a segment an absent name belongs."""

from collections.abc import Sequence
from itertools import takewhile
from math import log1p

from onoma.core.model import SourceName
from onoma.core.segments import Span
from onoma.core.text import word_spans
from onoma.lexicon.contexts import ANY, Contexts
from onoma.lexicon.links import Mention
from onoma.lexicon.writing.suggestions import neighbours_at

# In letters: how far from its expected place a name may go, and what a usual neighbour is worth.
_LETTERS_TRIED, _BESIDE_A_NAME = 25, 1.5


def expected_offset(text: str, mentions: Sequence[Mention], name: SourceName) -> float:
    """Where the name would stand: between the names around it, in the proportion of the source."""
    anchors = [(m.name.position, (m.span.start + m.span.end) / 2) for m in mentions if m.name]
    before = max((a for a in anchors if a[0] <= name.position), default=(0.0, 0.0))
    after = min((a for a in anchors if a[0] > name.position), default=(1.0, float(len(text))))
    share = (name.position - before[0]) / max(after[0] - before[0], 1e-9)
    return before[1] + share * (after[1] - before[1])


def likeliest_place(text: str, mentions: Sequence[Mention], name: SourceName, contexts: Contexts) -> int:
    """Near where the source has it, and between words that often stand beside a name."""
    wanted = expected_offset(text, mentions, name)
    first = max(text.rfind(" ", 0, max(int(wanted) - _LETTERS_TRIED, 0)), 0)
    spans = list(takewhile(lambda span: span.start < wanted + _LETTERS_TRIED, word_spans(text, first)))
    # Before a word or the punctuation after one, but not inside a compound or another name.
    places = [start for start, _ in spans if text[start - 1 : start] != "-"]
    places += [end for _, end in spans if text[end : end + 1] not in (" ", "-")]
    places = [at for at in places if not any(m.span.start < at < m.span.end for m in mentions)]

    def merit(at: int) -> float:
        words = neighbours_at(text, Span(at, at))[::2] if contexts else ()
        beside = sum(log1p(contexts[word][ANY]) for word in words if word in contexts)
        return _BESIDE_A_NAME * beside - abs(at - wanted)

    return max(places, key=merit, default=len(text))
