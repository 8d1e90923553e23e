"""Where each name stands, and whether a translation has to render it there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.fuzz import ratio

from builder import corrections
from builder.kjv import Token
from builder.names import Usage, plain
from builder.texts import ARTICLE, HALF_VERSES, Ref, Text, Word
from onoma.core.model import Concept, Role
from onoma.scripture import books

_ADAM = "H120"
_HOSTS = "H6635"
_PRAISE = "H1984"
_YAH = "H3050"
# From these likenesses on, of 100, two names are spellings of one: if the margin pairs them, or anyhow.
_VARIANT, _SAME = 65, 85
# Numbers of occurrences.
_RARE, _COMMON = 5, 20


@dataclass
class Occurrence:
    concept: str
    position: float
    role: Role
    # Empty for a name that only the King James Version has.
    words: list[Word]
    grammar: str = ""
    # Empty where the name is spelled as usual.
    spelling: str = ""


def _grammar(words: list[Word], start: int) -> str:
    """How the word is inflected and what governs it, such as `cl.` for "and to" or `.of` for a genitive."""
    governs = next((word.governs for word in words[:start][::-1] if word.governs != ARTICLE), "")
    return f"{words[start].inflection}.{governs}"


class Indexer:
    """Holds each name of the source against the King James Version's rendering of its verse."""

    def __init__(self, kjv: dict[Ref, list[Token]], concepts: dict[str, Concept], usages: dict[str, Usage]):
        self._kjv = kjv
        self._concepts = concepts
        self._usages = usages
        self._spellings = {
            id: {plain(spelling) for spelling in (concept.name, *concept.spellings, *usages[id].spellings)}
            for id, concept in concepts.items()
        }
        # By the language's letter and a spelling. The commonest name comes last, and stays.
        self._spelled = {
            (id[0], spelling): id
            for id in sorted(concepts, key=lambda id: usages[id].tagged)
            if concepts[id].kind != "title" and id not in corrections.DIVINE_NAMES
            for spelling in self._spellings[id]
        }
        self._story_of_adam = {
            ("GEN", ref.chapter + step)
            for ref, tokens in kjv.items()
            if ref.book == "GEN" and any(token.text == "Adam" for token in tokens)
            for step in (-1, 0)
        }
        # Pairs of ids that editions or the margin give as forms of one name. Filled by `index`.
        self.variants: list[tuple[str, str]] = []

    def index(self, text: Text) -> dict[Ref, list[Occurrence]]:
        """The names of every verse, the verses that only the Received Text has included."""
        verses = {ref: list(self._occurrences(words)) for ref, words in text.items()}
        home = HALF_VERSES | {word.kjv: ref for ref, words in text.items() for word in words}
        translated: dict[Ref, list[Occurrence]] = defaultdict(list)
        for occurrences in verses.values():
            for occurrence in occurrences:
                translated[occurrence.words[0].kjv].append(occurrence)
        for ref, tokens in self._kjv.items():
            language = "G" if ref.book in books.NEW_TESTAMENT else "H"
            if language == "G":
                self._excuse_surplus(translated[ref], tokens)
            verse = verses.setdefault(home.get(ref, ref), [])
            verse += self._only_in_kjv(translated[ref], tokens, language)
            for occurrence in translated[ref]:
                self._heed_margin(occurrence, tokens, language)
            verse.sort(key=lambda occurrence: occurrence.position)
        return verses

    def _occurrences(self, words: list[Word]) -> Iterator[Occurrence]:
        written, read = ({word.id for word in words if word.reading == r} for r in ("ketiv", "qere"))
        self.variants += [
            (ketiv.id, qere.id)
            for ketiv, qere in pairwise(words)
            if (ketiv.reading, qere.reading) == ("ketiv", "qere") and ketiv.is_tagged and qere.is_tagged
        ]
        words = [word for word in words if word.reading != "ketiv" or word.id not in read]
        start = 0
        while start < len(words):
            word, end = words[start], self._end_of_name(words, start)
            role = self._role(words[start:end], words[start - 1].id if start else "")
            if role is not None:
                if word.reading and word.id not in written & read:
                    role = max(role, Role.OPTIONAL)
                position = (start + end) / 2 / len(words)
                grammar = "" if role is Role.TITLE else _grammar(words, start)
                yield Occurrence(word.id, position, role, words[start:end], grammar)
            start = end

    def _end_of_name(self, words: list[Word], start: int) -> int:
        id = words[start].id
        parts = len(re.split("[ ־]", self._concepts[id].lemma)) if id in self._concepts else 1
        end = start + 1
        while end < len(words) and words[end].id == id and (words[end - 1].continued or end - start < parts):
            end += 1
        return end

    def _role(self, parts: list[Word], before: str) -> Role | None:
        """None if the word is no name here."""
        word = parts[0]
        if word.id not in self._concepts:
            return None
        if word.id == _HOSTS:
            return Role.TITLE if before in (*corrections.DIVINE_NAMES, *corrections.GODS) else None
        if word.id in corrections.TITLES:
            return Role.TITLE
        if word.id in corrections.DIVINE_NAMES and word.id != _YAH:
            return Role.REQUIRED
        name = self._concepts[word.id].name
        is_written = any(
            self._writes(word.id, token) or (token.is_name and ratio(token.text, name) >= _SAME)
            for token in self._kjv[word.kjv]
        )
        if word.id == _YAH:
            # Hallelujah is often left as it is.
            return Role.REQUIRED if is_written and before != _PRAISE else Role.OPTIONAL
        if word.id == _ADAM:
            # With the article, or anywhere else in the Bible, it is more often "man".
            is_in_story = word.kjv[:2] in self._story_of_adam
            if is_written and is_in_story and not word.article:
                return Role.REQUIRED
            return Role.OPTIONAL if is_written or is_in_story else None
        usage = self._usages[word.id]
        is_tagged = usage.mostly_tagged or any(part.is_tagged for part in parts)
        if word.id in corrections.BY_MEANING or word.doubtful:
            return Role.OPTIONAL
        if is_written:
            is_name = is_tagged or self._concepts[word.id].kind == "person" or usage.gentilic
            return Role.REQUIRED if is_name else Role.OPTIONAL
        is_possible = is_tagged or usage.words < _RARE or word.id in corrections.SOMETIMES_NAMES
        return Role.OPTIONAL if is_possible else None

    def _writes(self, id: str, token: Token) -> bool:
        if id in corrections.DIVINE_NAMES:
            return any(other in corrections.DIVINE_NAMES for other in token.ids)
        parts = {plain(token.text), *token.text.lower().split("-")}
        return token.text[0].isupper() and not parts.isdisjoint(self._spellings[id])

    def _excuse_surplus(self, occurrences: list[Occurrence], tokens: list[Token]) -> None:
        """Make optional the names that Nestle has and the Received Text lacks."""
        for id in {occurrence.concept for occurrence in occurrences}:
            required = [o for o in occurrences if o.concept == id and o.role is Role.REQUIRED]
            places = [n / len(tokens) for n, token in enumerate(tokens) if self._writes(id, token)]
            required.sort(key=lambda o: min((abs(o.position - place) for place in places), default=0))
            for occurrence in required[len(places) :]:
                occurrence.role = Role.OPTIONAL

    def _only_in_kjv(
        self, occurrences: list[Occurrence], tokens: list[Token], language: str
    ) -> list[Occurrence]:
        """The names that the King James Version reads, or supplies, where this edition has none."""
        unused = [occurrence.concept for occurrence in occurrences]
        extra = []
        previous = None
        for place, token in enumerate(tokens):
            id = self._named_by(token, language)
            # One tag can cover several words.
            if id and (id, token.ids) != previous:
                is_title = id in corrections.TITLES
                same = [
                    other for other in unused if other == id or (not is_title and self._writes(other, token))
                ]
                if same:
                    unused.remove(id if id in same else same[0])
                else:
                    role = Role.TITLE if is_title else Role.OPTIONAL
                    extra.append(Occurrence(id, (place + 0.5) / len(tokens), role, []))
            previous = (id, token.ids)
        return extra

    def _named_by(self, token: Token, language: str) -> str | None:
        for id in token.ids:
            if id in corrections.TITLES:
                return None if id == _HOSTS else id
            if id in self._concepts and (id in corrections.BY_MEANING or self._writes(id, token)):
                return id
        # A supplied name may carry the tag of a pronoun. But "Selah" is not the town of Sela.
        is_supplied = token.is_name and all(
            id not in self._usages or self._usages[id].spellings[token.text] < _RARE for id in token.ids
        )
        return self._spelled.get((language, plain(token.text))) if is_supplied else None

    def _heed_margin(self, occurrence: Occurrence, tokens: list[Token], language: str) -> None:
        """Relate a name to those that the margin offers for it. If it offers a meaning, make it optional."""
        id = occurrence.concept
        if occurrence.role is Role.TITLE or id in corrections.DIVINE_NAMES:
            return
        if token := next((token for token in tokens if token.alternative and self._writes(id, token)), None):
            offered = [word for word in token.alternative if word[0].isupper()]
            others = [other for word in offered if (other := self._spelled.get((language, plain(word))))]
            # Two common names, such as Jacob and Israel, must stay apart everywhere else.
            uses = self._usages[id].words
            self.variants += [(id, o) for o in others if min(uses, self._usages[o].words) < _COMMON]
            if not others and all(ratio(word, token.text) < _VARIANT for word in offered):
                occurrence.role = Role.OPTIONAL
