"""How likely it is that a form of a name is a slip, or an inconsistency that a translator would mend.

The form is held against its strongest rival: another form of the name that is better attested, and from
which neither this draft's grammar nor the source's own spelling sets it apart.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel
from rapidfuzz.process import extract

from onoma.core import trees
from onoma.core.memo import Memo
from onoma.core.model import Concept
from onoma.core.text import is_unspaced
from onoma.core.tokens import is_mark, is_small, key_of
from onoma.lexicon.differences import Alternations, Difference, difference
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.lexicon.sounds import outline, romanise
from onoma.lexicon.variation import Grammar, bare

# Rivals are sought among so many of the commonest forms, and so many of the most similar.
_COMMONEST, _NEAREST = 3, 3
_UNKNOWN = -1
# In place of the evidence from spelling, which only learning can work out.
UNSCORED = 99
_DECISION = 4
_VOWELS = frozenset("aeiouy")


class SpellingClues(NamedTuple):
    # The word as this name, as its relatives, and as anything else.
    uses: int
    as_relative: int
    as_other: int
    loose: int
    length: int
    small: bool
    unspaced: bool
    spelled: float
    name_uses: int
    group: bool
    # Its distance from the nearest English spelling, and how closely the draft follows those.
    from_english: int
    english_draft: float
    # How much the draft inflects, and how many names it has to show that.
    inflecting: float
    draft_names: int
    # The best that grammar can do to derive it from a form that is no rarer.
    derived: int = _UNKNOWN
    # The rival, and the uses of the forms that side with each at the point where they differ.
    rival_uses: int = 0
    rival_own: bool = False
    rival_from_english: int = _UNKNOWN
    support: int = 0
    rival_support: int = 0
    support_ratio: float = 0
    # The change.
    distance: int = 9
    removed: int = 0
    added: int = 0
    before: int = _UNKNOWN
    after: int = _UNKNOWN
    names: int = _UNKNOWN
    unexplained: int = 9
    in_words: float = _UNKNOWN
    habit: float = 0
    transposed: bool = False
    doubled: bool = False
    only_marks: bool = False
    only_vowels: bool = False
    same_letters: bool = False
    same_sounds: bool = False
    # How much better the rival spells the name, and how far the source makes the same change.
    spelled_worse: float = 0
    sounds_worse: float = 0
    same_source: float = _UNKNOWN
    follows_source: float = 0
    rival_here: int = 0
    uses_here: int = 0


class Peer(NamedTuple):
    """A form of a name or of its relatives."""

    letters: str
    text: str
    times: int
    # Of those, as this very name.
    own: int
    spelled: float
    # How the source spells the name where this form renders it.
    sources: Counter[str]


class Comparison(NamedTuple):
    clues: SpellingClues
    rival: Peer | None


class Doubt(NamedTuple):
    probability: float
    # The rival as it is written, if there is one.
    rival: str = ""


class Slips:
    def __init__(
        self,
        lexicon: Lexicon,
        grammar: Grammar,
        concept: Callable[[str], Concept],
        guesses: dict[str, dict[str, Use]],
        decided: Callable[[str], Sequence[str]],
    ) -> None:
        self._decided = decided
        self._lexicon, self._grammar, self._concept, self._guesses = lexicon, grammar, concept, guesses
        self._alternations = Alternations(lexicon.ordinary)
        self._peers = Memo(self._gather)
        self._english = Memo(self._english_spellings)

    def doubt(self, concept: str, key: str) -> Doubt:
        clues, rival = self.compare(concept, key)
        return Doubt(trees.probability(clues), rival.text if rival else "")

    def compare(self, concept: str, key: str) -> Comparison:
        letters, peers, known = bare(key), self._peers[concept], self._concept(concept)
        form, use = self._lexicon.forms.get(key), self._guesses.get(concept, {}).get(key)
        source = _usual_source(known)
        if use and 2 * sum(use.variants.values()) > use.times:
            source = max(use.variants, key=use.variants.__getitem__)
        word = peers.get(letters) or Peer(letters, letters, 0, 0, UNSCORED, Counter())
        if not word.own:
            # It was typed since the draft was learned, or learning passed it over.
            word = word._replace(times=word.times + 1, own=1, sources=word.sources + Counter([source]))
            peers = {**peers, letters: word}
        clues = SpellingClues(
            uses=word.own,
            as_relative=word.times - word.own,
            as_other=max(form.linked - word.times, 0) if form else 0,
            loose=form.strays + form.supplied if form else 2 * (key in self._lexicon.ordinary),
            length=len(letters),
            small=is_small(key),
            unspaced=is_unspaced(letters),
            spelled=word.spelled,
            name_uses=sum(peer.own for peer in peers.values()),
            group=known.kind == "group",
            from_english=self._from_english(concept, letters),
            english_draft=self.english_share,
            inflecting=self._inflecting,
            draft_names=len(self._guesses),
        )
        ours = romanise(word.text)
        # A variant that follows the source is no rival of the usual spelling.
        others = [
            peer
            for peer in _candidates(letters, peers)
            if _is_alike(letters, peer.letters)
            and (peer.sources[source] or _lead(ours, romanise(peer.text), source) <= 0)
        ]
        if not others:
            return Comparison(clues, None)
        contests = [self._contest(word, peer, peers.values()) for peer in others]
        _, rival, change, support, rival_support = max(contests, key=lambda contest: contest[0])
        derived = (each.names for _, peer, each, _, _ in contests if peer.times >= word.times)
        theirs = romanise(rival.text)
        its_source = max(rival.sources, key=rival.sources.__getitem__, default=source)
        return Comparison(
            clues._replace(
                derived=max(derived, default=_UNKNOWN),
                rival_uses=rival.times,
                rival_own=rival.own > 0,
                rival_from_english=self._from_english(concept, rival.letters),
                support=support,
                rival_support=rival_support,
                support_ratio=rival_support / max(support, 1),
                distance=OSA.distance(letters, rival.letters),
                removed=len(change.old),
                added=len(change.new),
                before=change.before,
                after=change.after,
                names=change.names,
                unexplained=change.unexplained,
                in_words=self._alternations.share(change),
                habit=self._grammar.habit(rival.letters, letters),
                transposed=sorted(change.old) == sorted(change.new),
                doubled=_is_doubling(rival.letters, change),
                only_marks=all(map(is_mark, change.old + change.new)),
                only_vowels=_consonants(ours) == _consonants(theirs),
                same_letters=ours == theirs,
                same_sounds=outline(ours) == outline(theirs),
                spelled_worse=rival.spelled - word.spelled if word.spelled != UNSCORED else 0,
                sounds_worse=_lead(theirs, ours, source) + _lead(theirs, ours, romanise(known.name)),
                same_source=rival.sources[source] / max(rival.times, 1),
                follows_source=_lead(ours, theirs, source) - _lead(ours, theirs, its_source),
                rival_here=rival.sources[source],
                uses_here=word.sources[source],
            ),
            rival,
        )

    def _contest(
        self, word: Peer, peer: Peer, peers: Iterable[Peer]
    ) -> tuple[float, Peer, Difference, int, int]:
        """How strong a rival the peer is. Each inflection of a stem speaks for that stem."""
        change = difference(self._lexicon.changes, peer.letters, word.letters)
        ours = _around(word.letters, change.at, len(change.new))
        theirs = _around(peer.letters, change.before, len(change.old))
        support = rival_support = 0
        for each in peers:
            framed = f"<{each.letters}>"
            support += each.times * (ours in framed)
            rival_support += each.times * (theirs in framed)
        lead = min(log((rival_support + 0.5) / (support + 0.5)), 2)
        size = max(len(change.old), len(change.new))
        strength = lead - log1p(change.names) - 0.7 * size - change.unexplained + 0.5 * (peer.own > 0)
        strength -= 0.05 * OSA.distance(word.letters, peer.letters)
        return strength, peer, change, support, rival_support

    def _gather(self, concept: str) -> dict[str, Peer]:
        """By their letters, the commonest first."""
        peers: dict[str, Peer] = {}
        known = self._concept(concept)
        for id_ in (concept, *known.related):
            kin = self._concept(id_)
            for key, use in self._guesses.get(id_, {}).items() if kin.kind != "title" else ():
                letters = bare(key)
                new = Peer(letters, self._lexicon.forms[key].text, 0, 0, use.spelled, Counter())
                peer = peers.get(letters, new)
                peer.sources.update(use.variants)
                peer.sources[_usual_source(kin)] += use.times - sum(use.variants.values())
                own = peer.own + use.times * (id_ == concept)
                peers[letters] = peer._replace(times=peer.times + use.times, own=own)
        # What the team has decided outweighs any count.
        weight = _DECISION * max([_DECISION, *(peer.times for peer in peers.values())])
        best = max([0, *(peer.spelled for peer in peers.values())])
        for text in self._decided(concept):
            letters = bare(key_of(text))
            peers[letters] = Peer(
                letters, text, weight, weight, best, Counter({_usual_source(known): weight})
            )
        return dict(sorted(peers.items(), key=lambda item: (-item[1].own, -item[1].times, item[0])))

    def _from_english(self, concept: str, letters: str) -> int:
        if not letters.isascii():
            return 9
        return min(OSA.distance(letters, each, score_cutoff=8) for each in self._english[concept])

    def _english_spellings(self, concept: str) -> set[str]:
        known = self._concept(concept)
        family = (known, *map(self._concept, known.related))
        plain = {bare(key_of(text)) for each in family for text in (each.name, *each.spellings)}
        return plain | {letters + "s" for letters in plain}

    @cached_property
    def english_share(self) -> float:
        """The share of its names that the draft writes as the catalogue does."""
        same = [key_of(self._concept(id_).name) in forms for id_, forms in self._guesses.items()]
        return sum(same) / (len(same) + 10)

    @cached_property
    def _inflecting(self) -> float:
        """The share of a frequent name's uses that are not of its commonest form."""
        counts = ([use.times for use in forms.values()] for forms in self._guesses.values())
        shares = [1 - max(times) / sum(times) for times in counts if sum(times) > 3]
        return round((sum(shares) + 1) / (len(shares) + 4), 2)


def _candidates(letters: str, peers: dict[str, Peer]) -> Sequence[Peer]:
    others = [each for each in peers if each != letters]
    if len(others) > _COMMONEST + _NEAREST:
        nearest = extract(letters, others[_COMMONEST:], scorer=OSA.distance, limit=_NEAREST)
        others[_COMMONEST:] = [each for each, _, _ in nearest]
    return [peers[each] for each in others]


def _is_alike(one: str, other: str) -> bool:
    shared = (len(one) + len(other) - Indel.distance(one, other)) / 2
    return 2 * shared >= min(len(one), len(other), 10) + (shared < 2)


def _around(letters: str, start: int, length: int) -> str:
    """A stretch with two letters before it and one after, where the word's edges count as letters."""
    return f"<{letters}>"[max(start - 1, 0) : start + length + 2]


def _is_doubling(known: str, change: Difference) -> bool:
    if change.old and change.new:
        return False
    letters, end = change.old or change.new, change.before + len(change.old)
    return known[: change.before].endswith(letters) or known[end:].startswith(letters)


def _consonants(roman: str) -> list[str]:
    return [letter for letter in roman if letter not in _VOWELS]


def _lead(one: str, other: str, source: str) -> float:
    """How much more like the source the first romanised word is than the second."""
    return Indel.normalized_similarity(one, source) - Indel.normalized_similarity(other, source)


def _usual_source(concept: Concept) -> str:
    return romanise(concept.transliteration or concept.lemma or concept.name)
