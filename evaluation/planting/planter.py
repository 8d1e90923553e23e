"""Which errors to plant in a Bible, and where."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Set
from functools import partial
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from evaluation.bible import Bible, Verse, names
from evaluation.mistakes import Mistake
from evaluation.planting.forms import Forms
from evaluation.planting.locating import DIVINE, Locator, Occurrence
from evaluation.planting.slips import Slips
from evaluation.planting.words import UNSPACED_LETTER, WORD, pieces

# Each kind's share of the errors. One that a script has no room for leaves its share to the others.
SHARES = {
    "swap": 7,
    "swap-lookalike": 5,
    "drop": 22,
    "participant": 26,
    "insert-common": 4,
    "insert-rare": 4,
    "insert-book": 14,
    "insert-divine": 2,
    "english": 2,
    "slip-dropped": 6,
    "slip-doubled": 3,
    "slip-transposed": 4,
    "slip-added": 4,
    "slip-changed": 5,
    "slip-start": 4,
    "slip-end": 6,
    "slip-capital": 1,
    "slip-sound": 6,
    "slip-shape": 3,
    "slip-vowel": 14,
    "slip-jamo": 20,
    "slip-repeated": 12,
    "slip-once": 5,
    "slip-supplied": 4,
}
# An occurrence of a name that has n is picked in proportion to n to the minus this. Real slips
# favour rare names about as much. Other mistakes do so less, and only a frequent name's slips recur often.
_RARITY = 0.65
_RARITIES = {"drop": 0.3, "swap": 0.3, "participant": 0.3, "slip-repeated": 0.3}
_USES_PER_REPEAT = 300
_RARE, _COMMON = 3, 20
_ON_SUPPLIED = ("slip-supplied", "participant")


class Edit(NamedTuple):
    """A stretch of a file, and what takes its place."""

    start: int
    end: int
    text: str
    mistake: Mistake


class Planter:
    def __init__(self, bible: Bible, seed: int, avoided: Set[str] = frozenset()):
        self._bible = bible
        self._seed = seed
        self._random = Random(seed)
        locator = Locator(bible.verses)
        self._occurrences = locator.occurrences()
        self._words = locator.vocabulary
        self._forms = Forms(self._occurrences)
        self._plain = {name: self._forms.plain(name) for name in self._forms.of}
        self._slips = Slips(self._plain.values(), self._random)
        self._order = {verse: index for index, verse in enumerate(bible.verses)}
        self._in_verse: dict[Verse, list[Occurrence]] = defaultdict(list)
        self._of_name: dict[str, list[Occurrence]] = defaultdict(list)
        for occurrence in self._occurrences:
            self._in_verse[occurrence.verse].append(occurrence)
            self._of_name[occurrence.name].append(occurrence)
        self._used = set(avoided)
        self._spoiled: Counter[str] = Counter()

    def choose(self, count: int) -> list[Edit]:
        """About `count` errors in the order of the text, or fewer if it has too few names."""
        sources = {kind: self._errors(kind) for kind in SHARES}
        made: Counter[str] = Counter()
        edits: list[Edit] = []
        while sources and len(edits) < count:
            kind = min(sources, key=lambda kind: made[kind] / SHARES[kind])
            if batch := next(sources[kind], None):
                edits += batch
                made[kind] += len(batch)
                self._used.update(edit.mistake.ref for edit in batch)
            else:
                del sources[kind]
        return sorted(edits, key=lambda edit: (edit.mistake.file, edit.start))

    def _errors(self, kind: str) -> Iterator[list[Edit]]:
        if kind.startswith("insert"):
            yield from self._insertions(kind)
            return
        spoilers: dict[str, Callable[[Occurrence], str | None]] = {
            "swap": self._other_name,
            "swap-lookalike": self._similar_name,
            "participant": self._other_person,
            "drop": lambda occurrence: "",
            "english": self._english_name,
        }
        spoil = spoilers.get(kind, partial(self._slip, kind))
        if kind == "english" and 2 * sum(name == form for name, form in self._plain.items()) > len(
            self._plain
        ):
            return
        for occurrence in self._rare_first(kind):
            if not self._is_free(occurrence):
                continue
            self._random.seed(self._lot(kind, occurrence.verse.ref, occurrence.start))
            places = self._places(kind, occurrence)
            if places and (wrong := spoil(occurrence)) is not None:
                self._spoiled[occurrence.name] += len(places)
                yield [self._replacement(kind, place, wrong) for place in places]

    def _rare_first(self, kind: str) -> list[Occurrence]:
        """The occurrences that suit a kind, in a random order that favours those of rare names."""

        def suits(occurrence: Occurrence) -> bool:
            if occurrence.is_supplied or kind in _ON_SUPPLIED:
                return occurrence.is_supplied and kind in _ON_SUPPLIED
            if kind.startswith("slip"):
                return (len(self._of_name[occurrence.name]) == 1) == (kind == "slip-once")
            # While the verse still has the name, a translator may well have meant to leave one out.
            return sum(each.name == occurrence.name for each in self._in_verse[occurrence.verse]) == 1

        def turn(occurrence: Occurrence) -> float:
            lot = self._lot(kind, occurrence.verse.ref, occurrence.start)
            return -math.log(lot) * math.pow(
                len(self._of_name[occurrence.name]), _RARITIES.get(kind, _RARITY)
            )

        return sorted(filter(suits, self._occurrences), key=turn)

    def _lot(self, *key: object) -> float:
        """A random number up to 1 for each key, so that a change in one verse moves few errors elsewhere."""
        digest = blake2b(repr((self._seed, key)).encode(), digest_size=6).digest()
        return (int.from_bytes(digest) + 1) / 2**48

    def _places(self, kind: str, first: Occurrence) -> list[Occurrence]:
        """Where to make one error: nowhere if that would leave most of a name's occurrences wrong."""
        room = (len(self._of_name[first.name]) + 1) // 2 - self._spoiled[first.name]
        if kind != "slip-repeated":
            return [first] if room > 0 else []
        same = {each.verse.ref: each for each in self._of_name[first.name] if each.word == first.word}
        others = [each for ref, each in same.items() if ref != first.verse.ref and self._is_free(each)]
        # A slip is mostly repeated soon after it is first made.
        others.sort(key=lambda each: abs(self._order[each.verse] - self._order[first.verse]))
        times = self._random.randint(2, 3 + min(len(same) // _USES_PER_REPEAT, 12))
        return [first, *others[: min(room, times) - 1]] if others and room > 1 else []

    def _is_free(self, occurrence: Occurrence) -> bool:
        """Its verse has no error yet, and no markup runs through it."""
        verse = occurrence.verse
        start, end = verse.in_file(occurrence.start, occurrence.end)
        return verse.ref not in self._used and self._bible.files[verse.file][start:end] == occurrence.word

    def _replacement(self, kind: str, occurrence: Occurrence, wrong: str) -> Edit:
        verse = occurrence.verse
        start, end = verse.in_file(occurrence.start, occurrence.end)
        file = self._bible.files[verse.file]
        if not wrong and file[end : end + 1] == " " and file[start - 1].isspace():
            end += 1
        elif not wrong and occurrence.start and file[start - 1] == " " == verse.text[occurrence.start - 1]:
            # The space after a marker, as in "\nd LORD", is a part of the marker.
            start -= verse.in_file(occurrence.start - 1, occurrence.start) == (start - 1, start)
        return Edit(start, end, wrong, Mistake(verse.file, verse.ref, kind, wrong, occurrence.word))

    def _slip(self, kind: str, occurrence: Occurrence) -> str | None:
        if kind not in self._slips.kinds:
            kinds = sorted(self._slips.kinds, key=lambda each: self._random.expovariate(SHARES[each]))
            return next(filter(None, (self._slip(each, occurrence) for each in kinds)), None)
        prefix, stem, suffix = self._forms.split(occurrence.word, occurrence.name)
        slips = [prefix + slip + suffix for slip in self._slips.kinds[kind](stem) if slip != stem]
        self._random.shuffle(slips)
        return next((slip for slip in slips if self._is_wrong(slip, occurrence)), None)

    def _is_wrong(self, slip: str, occurrence: Occurrence) -> bool:
        """It is no word or name of the text, and nothing that its grammar could make of this name."""
        if slip in self._words or self._forms.may_be_inflected(slip, occurrence.name):
            return False
        return occurrence.word in self._words or not any(slip in text for text in self._bible.files.values())

    def _english_name(self, occurrence: Occurrence) -> str | None:
        return occurrence.name if self._is_wrong(occurrence.name, occurrence) else None

    def _other_name(self, occurrence: Occurrence) -> str | None:
        """Half of the time a name from the same passage, where the eye may have strayed."""
        at = self._order[occurrence.verse]
        nearby = [
            each for verse in self._bible.verses[max(at - 15, 0) : at + 15] for each in self._in_verse[verse]
        ]
        other = self._random.choice(self._random.choice((nearby, self._occurrences))).name
        return self._in_place_of(occurrence, other)

    def _other_person(self, occurrence: Occurrence) -> str | None:
        """For a name that the translator supplied, someone else of the same scene."""
        at, verse = self._order[occurrence.verse], occurrence.verse
        around = self._bible.verses[max(at - 15, 0) : at + 8]
        # The more often someone is named there, the more readily the name comes to the pen.
        others = sorted(
            name
            for name in (each.name for near in around for each in self._in_verse[near])
            if name not in names()[occurrence.name].family
            if names()[name].is_person and names()[name].family.isdisjoint(verse.allowed)
            if self._plain[name] not in verse.text
        )
        if not others or not names()[occurrence.name].is_person:
            return None
        return self._with_affixes(occurrence, self._random.choice(others))

    def _with_affixes(self, occurrence: Occurrence, name: str) -> str:
        """Another name, with the affixes of the one that it ousts where those are plain to see."""
        own, other = self._plain[occurrence.name], self._plain[name]
        return occurrence.word.replace(own, other) if own in occurrence.word else other

    def _similar_name(self, occurrence: Occurrence) -> str | None:
        form = self._plain[occurrence.name]
        most = 1 if len(form) < 5 else 2
        similar = process.extract(form, self._plain, scorer=Levenshtein.distance, score_cutoff=most)
        return next(filter(None, (self._in_place_of(occurrence, name) for _, _, name in similar)), None)

    def _in_place_of(self, occurrence: Occurrence, name: str) -> str | None:
        word = self._with_affixes(occurrence, name)
        is_other = word not in self._forms.of[occurrence.name] and self._is_foreign(name, occurrence.verse)
        return word if is_other else None

    def _is_foreign(self, name: str, verse: Verse) -> bool:
        """Neither the verse nor its neighbours give a reason for the name to be there."""
        at = self._order[verse]
        around = self._bible.verses[max(at - 1, 0) : at + 2]
        is_absent = all(names()[name].family.isdisjoint(each.allowed) for each in around)
        return is_absent and self._plain[name] not in verse.text

    def _insertions(self, kind: str) -> Iterator[list[Edit]]:
        verses = self._bible.verses
        if kind == "insert-divine":
            books = {each.verse.file for each in self._of_name.get(DIVINE, ())}
            pool, verses = [DIVINE], [verse for verse in verses if verse.file in books]
        elif kind in ("insert-rare", "insert-book"):
            pool = [name for name, found in self._of_name.items() if len(found) <= _RARE]
        else:
            pool = [name for name, found in self._of_name.items() if len(found) >= _COMMON and name != DIVINE]
        by_book = defaultdict(set)
        for each in self._occurrences if kind == "insert-book" else ():
            by_book[each.verse.file].add(each.name)
        for verse in sorted(verses, key=lambda verse: self._lot(kind, verse.ref)) if pool else ():
            self._random.seed(self._lot(kind, verse.ref))
            name = min(by_book[verse.file] - {DIVINE} or pool, key=partial(self._lot, verse.ref))
            if verse.ref not in self._used and self._is_foreign(name, verse) and (gaps := self._gaps(verse)):
                at, word = self._random.choice(gaps), self._plain[name]
                offset = verse.in_file(at, at + 1)[0]
                text = word if UNSPACED_LETTER.match(word) else f"{word} "
                yield [Edit(offset, offset, text, Mistake(verse.file, verse.ref, kind, word, ""))]

    def _gaps(self, verse: Verse) -> list[int]:
        """Where a word surely begins."""
        starts = [match.start() for match in WORD.finditer(verse.text) if not UNSPACED_LETTER.match(match[0])]
        return starts or [at for at, _ in pieces(verse.text) if not verse.text[at - 1 : at].isalpha()]
