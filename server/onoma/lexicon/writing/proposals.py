"""How this draft would spell a name that it does not have yet. Only a person may take a proposal up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import normalize
from weakref import WeakKeyDictionary

from onoma.core.model import Concept
from onoma.core.text import ROMAN
from onoma.core.tokens import LOWER, is_mark, key_of
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.transducer import Transducer

_PROPOSALS = 3
# Fewer names do not show how the draft writes each sound.
_FEWEST_NAMES = 20
_NO_NAMES = ("title", "term")


class Proposer:
    """Learns from each name's usual spelling, and apart from that from its Hebrew or Greek letters."""

    def __init__(self, examples: Sequence[tuple[Concept, str]]) -> None:
        capitals = [key_of(text[0])[0] != LOWER for _, text in examples]
        self._has_capitals = 2 * sum(capitals) > len(examples)
        # Taken apart, a letter with an accent and a Hangul syllable are as common as their parts.
        plain = [
            (concept, normalize("NFD", text[0].lower() + text[1:] if has_capital else text))
            for (concept, text), has_capital in zip(examples, capitals, strict=True)
        ]
        self._transducers = [
            Transducer((_tongue(concept), _spellings(concept)[view], text) for concept, text in plain)
            for view in range(2)
        ]

    def propose(self, concept: Concept) -> list[str]:
        """The likeliest first."""
        votes = Counter[str]()
        for transducer, word in zip(self._transducers, _spellings(concept), strict=True):
            is_able = word and transducer.examples >= _FEWEST_NAMES
            for letters, share in transducer.spellings(_tongue(concept), word).items() if is_able else ():
                text = normalize("NFC", letters.strip(" -"))
                # A stray mark or a part of a syllable is no spelling.
                if text and not is_mark(text[0]) and not any("\u1100" <= each <= "\u11ff" for each in text):
                    votes[text[0].title() + text[1:] if self._has_capitals else text] += round(
                        1e6 * share**0.5
                    )
        return [text for text, _ in votes.most_common(_PROPOSALS)]


_BUILT = WeakKeyDictionary[Renderings, Proposer]()


def proposals(renderings: Renderings, id_: str) -> list[str]:
    """None for a name that has a rendering. Nothing is learned until one is asked for."""
    concept = renderings.concept(id_)
    if concept.kind in _NO_NAMES or renderings.right_forms(id_):
        return []
    if renderings.follows_usual_spellings:
        return [concept.name]
    if renderings not in _BUILT:
        _BUILT[renderings] = Proposer(list(examples_of(renderings)))
    return _BUILT[renderings].propose(concept)


def examples_of(renderings: Renderings) -> Iterable[tuple[Concept, str]]:
    """Each name with its chosen rendering, or else its commonest sure form."""
    best: dict[str, tuple[int, int, str]] = {}
    for key, form in renderings.lexicon.forms.items():
        for id_, use in form.uses.items():
            if use.is_sure:
                best[id_] = max(best.get(id_, (0, 0, "")), (use.times, -len(key), form.text))
    texts = {id_: text for id_, (_, _, text) in best.items()}
    for decision in renderings.table.decisions.values():
        if decision.rendering and "*" not in decision.rendering:
            texts[decision.id] = decision.rendering
    known = ((renderings.concept(id_), text) for id_, text in sorted(texts.items()))
    return ((concept, text) for concept, text in known if concept.kind not in _NO_NAMES)


def _spellings(concept: Concept) -> tuple[str, str]:
    return concept.name.translate(ROMAN), concept.transliteration.translate(ROMAN)


def _tongue(concept: Concept) -> str:
    """H or G: a draft may well take Greek names in another way than Hebrew ones."""
    return concept.id[0] if concept.transliteration else ""
