"""Where each name stands, and whether a translation has to render it there."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from builder import corrections
from builder.kjv import Token
from builder.names import Usage, plain
from builder.texts import HALF_VERSES, Ref, Text, Word
from onoma.model import Concept, Role
from onoma.scripture import books
from onoma.text import fold

_PRAISE = "H1984"
_HOSTS = "H6635"
_TETRAGRAMMATON = re.compile("[ובלכמהש]*יהוה")


@dataclass
class Occurrence:
    concept: str
    position: float
    role: Role
    # Empty for a name that only the King James Version has.
    words: list[Word]


def split_titles(text: Text, kjv: dict[Ref, list[Token]]) -> None:
    """Give each Psalm's title to verse 0 of the English, and of the Hebrew where it is part of verse 1."""
    for title in (ref for ref in kjv if ref.verse == 0):
        first, second, third = (text.get(title._replace(verse=verse), []) for verse in (1, 2, 3))
        opening = title._replace(verse=1)
        if third and third[0].kjv == opening:
            heading = first + second
        elif second[0].kjv == opening:
            heading = first
        else:
            length = _title_length(first, kjv[title], kjv[opening])
            heading = text[title] = first[:length]
            text[opening] = first[length:]
        for word in heading:
            word.kjv = title


def _title_length(words: list[Word], title: list[Token], verse: list[Token]) -> int:
    def shared(part: list[Word], tokens: list[Token]) -> int:
        return (Counter(word.id for word in part) & Counter(id for t in tokens for id in t.ids)).total()

    return max(range(1, len(words)), key=lambda n: shared(words[:n], title) + shared(words[n:], verse))


def mend_ids(text: Text, concepts: dict[str, Concept]) -> None:
    """Give the right id to names that carry the number of a common word, or of a phrase that they are in."""
    by_letters: dict[str, str] = {}
    for concept in concepts.values():
        if concept.kind != "title":
            by_letters.setdefault(fold(concept.lemma), concept.id)
    for words in text.values():
        for word in words:
            letters = fold(word.text)
            if word.id not in corrections.DIVINE_NAMES and word.proper and _TETRAGRAMMATON.fullmatch(letters):
                word.id, word.continued = corrections.DIVINE_NAMES[0], False
            elif word.proper and word.id not in concepts and word.id not in corrections.COMMON_WORDS:
                # It may have a conjunction and a preposition before it.
                name = next(
                    (
                        by_letters[letters[n:]]
                        for n in range(3)
                        if letters[n:] in by_letters and len(letters) > n + 2
                    ),
                    None,
                )
                if name:
                    word.id, word.doubtful = name, True


class Indexer:
    def __init__(
        self, kjv: dict[Ref, list[Token]], concepts: dict[str, Concept], usages: dict[str, Usage]
    ) -> None:
        self._kjv = kjv
        self._concepts = concepts
        self._usages = usages
        self._spellings = {
            id: {plain(spelling) for spelling in (concept.name, *concept.spellings, *usages[id].spellings)}
            for id, concept in concepts.items()
        }
        self._chapters = {
            (id, ref.book, ref.chapter + step)
            for ref, tokens in kjv.items()
            for token in tokens
            for id in token.ids
            if token.text == corrections.SOMETIMES_NAMES.get(id) and ref.book == "GEN"
            for step in (-1, 0, 1)
        }

    def index(self, text: Text) -> dict[Ref, list[Occurrence]]:
        """The names of every verse, the verses that only the Received Text has included."""
        verses = {ref: list(self._occurrences(words)) for ref, words in text.items()}
        home = HALF_VERSES | {word.kjv: ref for ref, words in text.items() for word in words}
        translated: dict[Ref, list[Occurrence]] = defaultdict(list)
        for occurrences in verses.values():
            for occurrence in occurrences:
                translated[occurrence.words[0].kjv].append(occurrence)
        for ref, tokens in self._kjv.items():
            if ref.book in books.NEW_TESTAMENT:
                self._excuse_surplus(translated[ref], tokens)
            verse = verses.setdefault(home.get(ref, ref), [])
            verse += self._only_in_kjv(translated[ref], tokens)
            verse.sort(key=lambda occurrence: occurrence.position)
        return verses

    def _occurrences(self, words: list[Word]) -> Iterator[Occurrence]:
        readings = {r: {word.id for word in words if word.reading == r} for r in ("ketiv", "qere")}
        words = [word for word in words if word.reading != "ketiv" or word.id not in readings["qere"]]
        start = 0
        while start < len(words):
            end = self._end_of_name(words, start)
            role = self._role(words, start, end) if words[start].id in self._concepts else None
            if role is not None:
                word = words[start]
                if (
                    role is Role.REQUIRED
                    and word.reading
                    and word.id not in readings["ketiv"] & readings["qere"]
                ):
                    role = Role.OPTIONAL
                yield Occurrence(word.id, (start + end) / 2 / len(words), role, words[start:end])
            start = end

    def _end_of_name(self, words: list[Word], start: int) -> int:
        id = words[start].id
        parts = len(re.split("[ ־]", self._concepts[id].lemma)) if id in self._concepts else 1
        end = start + 1
        while end < len(words) and words[end].id == id and (words[end - 1].continued or end - start < parts):
            end += 1
        return end

    def _role(self, words: list[Word], start: int, end: int) -> Role | None:
        word, before = words[start], words[start - 1].id if start else ""
        concept = self._concepts[word.id]
        if word.id == _HOSTS:
            follows_god = before in (*corrections.DIVINE_NAMES, *corrections.TITLES)
            return Role.TITLE if follows_god else None
        if concept.kind == "title":
            return Role.TITLE
        if word.id in corrections.DIVINE_NAMES:
            # Hallelujah is often left as it is.
            return Role.OPTIONAL if word.id == "H3050" and before == _PRAISE else Role.REQUIRED
        written = self._count(word.id, self._kjv.get(word.kjv, [])) > 0
        if word.id in corrections.SOMETIMES_NAMES:
            # "The man" and "the accuser".
            if written:
                return Role.OPTIONAL if word.article and word.id == "H120" else Role.REQUIRED
            is_near = word.id == "H7854" or (word.id, *word.kjv[:2]) in self._chapters
            return Role.OPTIONAL if is_near else None
        if word.id in corrections.BY_MEANING or word.doubtful:
            return Role.OPTIONAL
        usage = self._usages[word.id]
        is_tagged = any(part.proper or part.gentilic for part in words[start:end])
        if not written:
            return Role.OPTIONAL if is_tagged or usage.mostly_tagged or usage.words < 5 else None
        return (
            Role.REQUIRED if is_tagged or usage.mostly_tagged or concept.kind == "person" else Role.OPTIONAL
        )

    def _writes(self, id: str, token: Token) -> bool:
        if id in corrections.DIVINE_NAMES:
            return any(other in corrections.DIVINE_NAMES for other in token.ids)
        parts = {plain(token.text), *token.text.lower().split("-")}
        return token.text[0].isupper() and not parts.isdisjoint(self._spellings[id])

    def _count(self, id: str, tokens: list[Token]) -> int:
        return sum(self._writes(id, token) for token in tokens)

    def _excuse_surplus(self, occurrences: list[Occurrence], tokens: list[Token]) -> None:
        """Make optional the names that Nestle has and the Received Text lacks."""
        for id in {occurrence.concept for occurrence in occurrences}:
            required = [o for o in occurrences if o.concept == id and o.role is Role.REQUIRED]
            places = [n / len(tokens) for n, token in enumerate(tokens) if self._writes(id, token)]
            required.sort(key=lambda o: min((abs(o.position - place) for place in places), default=0))
            for occurrence in required[len(places) :]:
                occurrence.role = Role.OPTIONAL

    def _only_in_kjv(self, occurrences: list[Occurrence], tokens: list[Token]) -> Iterator[Occurrence]:
        unused = [occurrence.concept for occurrence in occurrences]
        for place, token in enumerate(tokens):
            id = next((id for id in token.ids if id in self._concepts), None)
            if id is None or (place and token.ids == tokens[place - 1].ids):
                continue
            is_title = self._concepts[id].kind == "title"
            if id == _HOSTS or not (is_title or self._writes(id, token)):
                continue
            source = (
                id
                if id in unused
                else next((o for o in unused if not is_title and self._writes(o, token)), None)
            )
            if source:
                unused.remove(source)
            else:
                yield Occurrence(
                    id, (place + 0.5) / len(tokens), Role.TITLE if is_title else Role.OPTIONAL, []
                )


def readings(text: Text) -> Iterator[tuple[str, str]]:
    """The ids of each word as it is written and as it is read."""
    for words in text.values():
        for written, read in pairwise(words):
            if (
                (written.reading, read.reading) == ("ketiv", "qere")
                and (written.proper or written.gentilic)
                and (read.proper or read.gentilic)
            ):
                yield written.id, read.id
