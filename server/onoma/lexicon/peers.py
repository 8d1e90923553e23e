"""All the forms of one name, whichever of its ids they render."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from onoma.core.memo import OwnMemo
from onoma.core.model import Concept
from onoma.core.tokens import key_of
from onoma.lexicon.forms.sounds import romanise
from onoma.lexicon.forms.variation import bare
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.scripture.bearers import any_bearer, same_name

# A form that the team has decided on counts as this many times commoner than any other.
_DECISION = 4


class Peer(NamedTuple):
    letters: str
    text: str
    # Its uses under any of the ids, under the one in question, and in that one's Testament.
    times: int
    own: int
    in_testament: int
    spelled: float
    # Its uses by how the source spells the name there, and by whom it names.
    sources: dict[str, int]
    bearers: dict[str, int]


class Peers(OwnMemo[str, dict[str, Peer]]):
    """For each concept, the forms by their letters, the commonest first."""

    def __init__(
        self,
        lexicon: Lexicon,
        concept: Callable[[str], Concept],
        guesses: Mapping[str, Mapping[str, Use]],
        decided: Callable[[str], Sequence[str]],
    ) -> None:
        super().__init__(self._gather)
        self._lexicon, self._concept, self._guesses, self._decided = lexicon, concept, guesses, decided
        self._usual, self._uses = OwnMemo(self._usual_context), OwnMemo(self._count_uses)

    def ids(self, concept: str) -> Iterator[str]:
        kin = dict.fromkeys((*self._concept(concept).related, *same_name(concept)))
        yield concept
        yield from (id_ for id_ in kin if id_ != concept and self._concept(id_).kind != "title")

    def has_most(self, concept: str, use: Use) -> bool:
        """Whether one of a name's forms has most of the uses of them all, with no decision against it."""
        return 2 * use.times > self._uses[concept] and not self._decided(concept)

    def _count_uses(self, concept: str) -> int:
        return sum([use.times for id_ in self.ids(concept) for use in self._guesses.get(id_, {}).values()])

    def contexts(self, concept: str, use: Use) -> tuple[dict[str, int], dict[str, int]]:
        """A use's counts by the source's spelling and by bearer, with the usual ones filled in."""
        source, bearer = self._usual[concept]
        return _filled(use.variants, source, use.times), _filled(use.bearers, bearer, use.times)

    def _usual_context(self, concept: str) -> tuple[str, str]:
        known = self._concept(concept)
        source = romanise(known.transliteration or known.lemma or known.name)
        return source, any_bearer(concept).id if known.lemma else concept

    def _gather(self, concept: str) -> dict[str, Peer]:
        peers: dict[str, Peer] = {}
        for id_ in self.ids(concept):
            for key, use in self._guesses.get(id_, {}).items():
                counts = use.times, use.times * (id_ == concept), use.times * (id_[0] == concept[0])
                peer = Peer(
                    bare(key), self._lexicon.forms[key].text, *counts, use.spelled, *self.contexts(id_, use)
                )
                peers[peer.letters] = _joined(peers[peer.letters], peer) if peer.letters in peers else peer
        if decided := self._decided(concept):
            weight = _DECISION * max([_DECISION, *(peer.times for peer in peers.values())])
            best = max([0, *(peer.spelled for peer in peers.values())])
            sources, bearers = self.contexts(concept, Use(weight, True, 0))
            bearers |= {bearer: weight for peer in peers.values() for bearer in peer.bearers}
            for text in decided:
                letters = bare(key_of(text))
                peers[letters] = Peer(letters, text, weight, weight, weight, best, sources, bearers)
        return dict(sorted(peers.items(), key=lambda item: (-item[1].own, -item[1].times, item[0])))


def _filled(counts: dict[str, int], usual: str, total: int) -> dict[str, int]:
    rest = total - sum(counts.values())
    return {**counts, usual: counts.get(usual, 0) + rest} if rest > 0 else counts


def _joined(first: Peer, other: Peer) -> Peer:
    return first._replace(
        times=first.times + other.times,
        own=first.own + other.own,
        in_testament=first.in_testament + other.in_testament,
        sources=_added(first.sources, other.sources),
        bearers=_added(first.bearers, other.bearers),
    )


def _added(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return one | {key: one.get(key, 0) + times for key, times in other.items()}
