"""How likely it is that a form of a name is a slip, or an inconsistency that a translator would mend.

The form is held against its strongest rival: another form of the name that is better attested, and from
which neither this draft's grammar nor the source's own spelling sets it apart.
"""

from collections.abc import Mapping
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq
from rapidfuzz.process import extract

from onoma.core import trees
from onoma.core.memo import OwnMemo
from onoma.core.model import Concept
from onoma.core.text import is_unspaced
from onoma.core.tokens import is_mark, key_of
from onoma.lexicon.concepts import Concepts
from onoma.lexicon.forms.differences import Alternations, Difference, difference
from onoma.lexicon.forms.sounds import lead_of, outline, romanise
from onoma.lexicon.forms.variation import Grammar, bare, distance
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.lexicon.peers import Peer, Peers

# Rivals are sought among so many of the commonest forms, and so many of the most similar.
_COMMONEST, _NEAREST = 2, 2
# Affixes that this share of the names with any affix have are grammar beyond doubt, given so many names.
_PLAINLY_GRAMMAR, _FEWEST_NAMES = 0.04, 20
# From this share of names spelled as in English, English is a guide to the others.
_ENGLISH = 0.6
# Above this `inflected_share`, the draft's names often have more than one form.
INFLECTS = 0.1
# In place of the evidence from spelling, which only learning can work out.
UNSCORED = 99
_TYPED_SINCE = Use(1, False, UNSCORED)
_FAR_COMMONER = 10
_SLIPS_PER_USE = 0.01
_UNKNOWN, _FAR = -1, 9
_VOWELS = str.maketrans("", "", "aeiouy")


class SpellingClues(NamedTuple):
    # The word as this name, as its relatives, and as anything else.
    uses: float
    as_relative: int
    as_other: int
    loose: int
    length: int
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
    rival_in_testament: bool = False
    rival_from_english: int = _UNKNOWN
    support: float = 0
    rival_support: int = 0
    support_ratio: float = 0
    # The change.
    distance: int = _FAR
    removed: int = 0
    added: int = 0
    before: int = _UNKNOWN
    after: int = _UNKNOWN
    names: int = _UNKNOWN
    unexplained: int = _FAR
    in_words: float = _UNKNOWN
    habit: float = 0
    transposed: bool = False
    doubled: bool = False
    only_marks: bool = False
    only_vowels: bool = False
    same_sounds: bool = False
    # How much better the rival spells the name.
    spelled_worse: float = 0
    sounds_worse: float = 0
    # The rival's uses where the source spells the name as here, and for the same bearer.
    rival_here: int = 0
    same_source: float = _UNKNOWN
    rival_bearer: int = 0


class Comparison(NamedTuple):
    clues: SpellingClues
    # As the draft writes it; empty if it is an English spelling.
    rival: str


class Doubt(NamedTuple):
    probability: float = 0
    rival: str = ""


class _Contest(NamedTuple):
    strength: float
    rival: Peer
    change: Difference
    support: int
    rival_support: int


class Slips:
    def __init__(
        self,
        lexicon: Lexicon,
        grammar: Grammar,
        alternations: Alternations,
        guesses: Mapping[str, Mapping[str, Use]],
        inflecting: float,
        concepts: Concepts,
    ) -> None:
        self._lexicon, self._grammar, self._alternations = lexicon, grammar, alternations
        self._concept, self._guesses, self._inflecting = concepts.concept, guesses, inflecting
        self._peers = Peers(lexicon, concepts.concept, guesses, concepts.chosen_forms)
        # By concept and key.
        self.doubts = OwnMemo(self._doubt)
        self._english, self._support = OwnMemo(self._english_spellings), OwnMemo(self._uses_with)
        inflected = max(lexicon.changes.get("-", 0), 0)
        self._plainly_grammar = max(_FEWEST_NAMES, _PLAINLY_GRAMMAR * inflected)

    def _doubt(self, form: tuple[str, str]) -> Doubt:
        compared = self.compare(*form)
        return Doubt(trees.probability(compared.clues), compared.rival) if compared else Doubt()

    def compare(self, concept: str, key: str) -> Comparison | None:
        """None for a form against which nothing speaks, as for most."""
        letters, use = bare(key), self._guesses.get(concept, {}).get(key, _TYPED_SINCE)
        # Most names have one form with most of their uses, and their others need not be gathered for it.
        if (
            use is not _TYPED_SINCE
            and self._peers.has_most(concept, use)
            and self._is_unchallenged(concept, letters, use.times)
        ):
            return None
        peers = self._peers[concept]
        word, usual = peers.get(letters), next(iter(peers.values()), None)
        if (
            word
            and word is usual
            and (len(peers) == 1 or 2 * word.own > sum(p.times for p in peers.values()))
        ):
            if self._is_unchallenged(concept, letters, word.own):
                return None
        elif usual and self.is_inflection(usual.letters, letters):
            return None
        sources, bearers = self._peers.contexts(concept, use)
        is_new = not word or not word.own
        if not word or is_new:
            # It was typed since the draft was learned, or learning passed it over.
            word = word or Peer(letters, letters, 0, 0, 0, UNSCORED, sources, bearers)
            word = word._replace(times=word.times + 1, own=1)
            peers = {**peers, letters: word}
        source, ours = max(sources, key=sources.__getitem__), romanise(word.text)
        contests = [
            self._contest(concept, word, peer, is_new)
            for peer in _candidates(letters, peers)
            # A variant that follows the source is no rival of the usual spelling.
            if source in peer.sources or lead_of(ours, romanise(peer.text), source) <= 0
        ]
        if not contests:
            if self.english_share < _ENGLISH or not self._from_english(concept, letters):
                return None
            # In a draft that follows the English spellings, those are the rivals of a name that has no other.
            english = min(sorted(self._english[concept]), key=lambda each: OSA.distance(letters, each))
            peer = Peer(english, english.title(), 0, 0, 0, word.spelled, {}, {})
            contests = [self._contest(concept, word, peer, is_new)]
        _, rival, change, support, rival_support = _strongest(letters, contests)
        theirs, english = romanise(rival.text), romanise(self._concept(concept).name)
        # A form with the same oddity is no explanation of it.
        oddity = _around(letters, change.at, len(change.new), change.after)
        derived = (
            each.change.names
            for each in contests
            if each.rival.times >= word.times and oddity not in f"<{each.rival.letters}>"
        )
        # The more often a name is typed, the more often it gets the same slip.
        repeats = _SLIPS_PER_USE * rival_support
        clues = self._alone(concept, key, word, peers)._replace(
            derived=max(derived, default=_UNKNOWN),
            rival_uses=rival.times,
            rival_own=rival.own > 0,
            rival_in_testament=rival.in_testament > 0,
            rival_from_english=self._from_english(concept, rival.letters),
            uses=max(word.own - repeats, 1),
            support=max(support - repeats, 1),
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
            only_vowels=ours.translate(_VOWELS) == theirs.translate(_VOWELS),
            same_sounds=outline(ours) == outline(theirs),
            spelled_worse=rival.spelled - word.spelled if word.spelled != UNSCORED else 0,
            sounds_worse=lead_of(theirs, ours, source) + lead_of(theirs, ours, english),
            rival_here=rival.sources.get(source, 0),
            same_source=rival.sources.get(source, 0) / max(rival.times, 1),
            rival_bearer=sum(rival.bearers.get(bearer, 0) for bearer in bearers),
        )
        return Comparison(clues, rival.text if rival.times else "")

    def _is_unchallenged(self, concept: str, letters: str, uses: int) -> bool:
        """Only the English spelling speaks against a name's usual form, and only against a rare one."""
        return uses > 2 or self.english_share < _ENGLISH or not self._from_english(concept, letters)

    def is_inflection(self, known: str, letters: str) -> bool:
        """Whether two forms differ, and only by affixes that are grammar beyond doubt."""
        if known == letters:
            return False
        change = difference(self._lexicon.changes, known, letters)
        is_inner = change.before and change.after and len(change.old + change.new) < 3
        return not is_inner and change.names >= self._plainly_grammar and self._inflecting > INFLECTS

    def _alone(self, concept: str, key: str, word: Peer, peers: Mapping[str, Peer]) -> SpellingClues:
        form = self._lexicon.forms.get(key)
        return SpellingClues(
            uses=word.own,
            as_relative=word.times - word.own,
            as_other=max(form.linked - word.times, 0) if form else 0,
            loose=form.strays + form.supplied if form else 2 * (key in self._lexicon.ordinary),
            length=len(word.letters),
            unspaced=is_unspaced(word.letters),
            spelled=word.spelled,
            name_uses=sum(peer.own for peer in peers.values()),
            group=self._concept(concept).kind == "group",
            from_english=self._from_english(concept, word.letters),
            english_draft=self.english_share,
            inflecting=self._inflecting,
            draft_names=len(self._guesses),
        )

    def _contest(self, concept: str, word: Peer, peer: Peer, is_new: bool) -> _Contest:
        """How strong a rival the peer is. Each inflection of a stem speaks for that stem."""
        change = difference(self._lexicon.changes, peer.letters, word.letters)
        ours = _around(word.letters, change.at, len(change.new), change.after)
        theirs = _around(peer.letters, change.before, len(change.old), change.after)
        support = self._support[concept, ours] + is_new
        rival_support = self._support[concept, theirs] + (is_new and theirs in f"<{word.letters}>")
        lead = min(log((rival_support + 0.5) / (support + 0.5)), 2)
        size = max(len(change.old), len(change.new))
        strength = lead - log1p(change.names) - 0.7 * size - change.unexplained + 0.5 * (peer.own > 0)
        strength -= 0.05 * OSA.distance(word.letters, peer.letters)
        return _Contest(strength, peer, change, support, rival_support)

    def _uses_with(self, asked: tuple[str, str]) -> int:
        """Of a name's forms that have a stretch of letters."""
        concept, stretch = asked
        return sum([peer.times for each, peer in self._peers[concept].items() if stretch in f"<{each}>"])

    def _from_english(self, concept: str, letters: str) -> int:
        if not letters.isascii():
            return 0 if letters in self._english[concept] else _FAR
        return min(OSA.distance(letters, each, score_cutoff=_FAR - 1) for each in self._english[concept])

    def _english_spellings(self, concept: str) -> set[str]:
        family = map(self._concept, self._peers.ids(concept))
        plain = {bare(key_of(text)) for each in family for text in (each.name, *each.spellings)}
        return plain | {letters + "s" for letters in plain}

    @cached_property
    def english_share(self) -> float:
        """The share of its names that the draft writes as the catalogue does."""
        same = [key_of(self._concept(id_).name) in forms for id_, forms in self._guesses.items()]
        return sum(same) / (len(same) + 10)

    @property
    def style(self) -> object:
        """All that the catalogue as a whole says of any one name."""
        return self.english_share, self._is_modern

    def in_english(self, concept: Concept) -> str:
        """The catalogue's name, or the one later spelling that it has if the draft mostly takes those."""
        return concept.spellings[0] if _has_two_spellings(concept) and self._is_modern else concept.name

    @cached_property
    def _is_modern(self) -> bool:
        pairs = [(self._concept(id_), forms) for id_, forms in self._guesses.items()]
        leads = [
            (key_of(concept.spellings[0]) in forms) - (key_of(concept.name) in forms)
            for concept, forms in pairs
            if _has_two_spellings(concept) and self._lexicon.coverage[concept.id][1] == 1
        ]
        return sum(leads) > 0


def inflected_share(guesses: Mapping[str, Mapping[str, Use]]) -> float:
    """The share of a frequent name's uses that are not of its commonest form."""
    counts = ([use.times for use in forms.values()] for forms in guesses.values())
    shares = [1 - max(times) / sum(times) for times in counts if sum(times) > 3]
    return round((sum(shares) + 1) / (len(shares) + 4), 2)


def _has_two_spellings(concept: Concept) -> bool:
    return len(concept.spellings) == 1 and concept.kind != "group"


def _candidates(letters: str, peers: Mapping[str, Peer]) -> list[Peer]:
    others = [each for each in peers if each != letters]
    if len(others) > _COMMONEST + _NEAREST:
        nearest = extract(letters, others[_COMMONEST:], scorer=OSA.distance, limit=_NEAREST)
        others[_COMMONEST:] = [each for each, _, _ in nearest]
    return [peers[each] for each in others if is_alike(letters, each)]


def is_alike(one: str, other: str) -> bool:
    shared = LCSseq.similarity(one, other)
    return 2 * shared >= min(len(one), len(other), 10) + (shared < 2)


def _around(letters: str, start: int, length: int, after: int) -> str:
    """A stretch with two letters either side, but not those of an ending. A word's edges count as letters."""
    return f"<{letters}>"[max(start - 1, 0) : start + length + 2 + (after > 2)]


def _strongest(letters: str, contests: list[_Contest]) -> _Contest:
    """A slip is held against the usual form, and not against another slip that is no nearer."""
    best = max(contests, key=lambda contest: contest.strength)
    commoner = (
        each
        for each in contests
        if each.rival.own > _FAR_COMMONER * best.rival.times and distance(each.rival.letters, letters) == 1
    )
    return best if best.change.names else next(commoner, best)


def _is_doubling(known: str, change: Difference) -> bool:
    if change.old and change.new:
        return False
    letters, end = change.old or change.new, change.before + len(change.old)
    return known[: change.before].endswith(letters) or known[end:].startswith(letters)
