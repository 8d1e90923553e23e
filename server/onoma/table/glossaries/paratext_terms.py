"""Paratext's term lists, and the bundled names that its term ids stand for."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio

from onoma import scripture
from onoma.core.model import DIVINE_NAME, Catalogue
from onoma.core.text import fold
from onoma.table.file import File
from onoma.table.names_table import strongs_number
from onoma.table.table import tidy
from onoma.table.xml_nodes import read_xml

_SUFFIX = re.compile(r"(?:[-.]\d+| ?\((?:DC|AR)\))+$")
_VOWELS = frozenset(map(chr, (*range(0x5B4, 0x5BC), 0x5C7)))
# Dictionaries differ on the length of a vowel.
_SAME_VOWEL = str.maketrans("\u05ba\u05c7\u05b8\u05b5", "\u05b9\u05b7\u05b7\u05b6")
# Jeremiah is Yirmeyahu or Yirmeyah.
_YAHU = re.compile("(?<=י\u05b8ה)ו\u05bc$|(?<=י\u05b8\u05bcה)ו\u05bc$")
# Consonants that languages swap when they borrow a name. The rest are vowels, or come and go.
_SAME_SOUND = str.maketrans("bfvwdgqcjzxlm", "pppptkkksssrn", "aeiouyh")
_SIMILAR = 70
# A lemma of more letters than this is hardly ever a common word too.
_SHORT = 5


class Term(NamedTuple):
    """What a term list says of a term. Most terms are in no list that a project has."""

    id: str
    numbers: tuple[str, ...] = ()
    category: str = ""
    gloss: str = ""
    # BBBCCCVVV, in the Original versification.
    verses: tuple[int, ...] = ()

    @property
    def lemma(self) -> str:
        return _SUFFIX.sub("", self.id)

    @property
    def is_namesake(self) -> bool:
        return re.search(r"[-.]\d", self.id) is not None

    @property
    def is_deuterocanonical(self) -> bool:
        return self.id.endswith("(DC)")


def read_terms(file: File) -> dict[str, Term]:
    terms = {}
    for element in read_xml(file).iter("Term"):
        numbers = (strongs_number((strong.text or "").strip()) for strong in element.findall("Strong"))
        verses = ((verse.text or "").strip()[:9] for verse in element.iterfind("References/Verse"))
        term = Term(
            tidy(element.get("Id", "")),
            tuple(filter(None, numbers)),
            element.findtext("Category", "").strip(),
            tidy(element.findtext("Gloss", "")),
            tuple(dict.fromkeys(int(verse) for verse in verses if verse.isdecimal())),
        )
        terms[term.id] = term
    return terms


class Lemmas:
    """The bundled names by their Hebrew, Greek and English spellings."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._by_letters: dict[str, list[str]] = {}
        for concept in catalogue.values():
            if concept.kind != "title":
                for key in dict.fromkeys((_skeleton(self._lemma(concept.id)), _skeleton(concept.name))):
                    self._by_letters.setdefault(key, []).append(concept.id)

    def join(self, term: Term, rendering: str = "") -> list[str]:
        """The ids that a term stands for.

        Hebrew spells many names as it does a common word (Melech, king), and most terms come with
        nothing but their spelling. There the rendering tells: a name's has a capital, or sounds like it.
        """
        if term.is_deuterocanonical or term.category not in ("", "PN", "BE"):
            return []
        if numbers := [number for number in term.numbers if number in self._catalogue]:
            return numbers[:1]
        if term.verses and (concepts := self._by_verses(term)):
            return concepts
        lemma = _YAHU.sub("", term.lemma)
        found = [] if lemma.islower() else self._by_letters.get(_skeleton(lemma), [])
        if not _is_hebrew(lemma):
            return found
        letters, vowels = _letters(lemma), _vowels(lemma)
        same_letters = [concept for concept in found if _letters(self._lemma(concept)) == letters]
        same_vowels = [concept for concept in found if not vowels or _vowels(self._lemma(concept)) == vowels]
        exact = [concept for concept in same_letters if concept in same_vowels] or (vowels and same_vowels)
        is_name = term.category == "PN" or len(letters) > _SHORT or rendering[:1].isupper()
        if exact and (is_name or not rendering or DIVINE_NAME in exact):
            return exact
        if same_letters and term.category == "PN":
            return same_letters
        # Sabbath is not Shabbethai, though it sounds like him: only a long lemma may be spelled otherwise.
        if not exact and len(_skeleton(lemma)) < _SHORT - 1:
            found = same_letters if rendering[:1].isupper() else []
        near = (exact or same_letters or found) if found else self._nearly(lemma)
        return [concept for concept in near if rendering and self.sounds_like(concept, rendering)]

    def sounds_like(self, concept: str, rendering: str) -> bool:
        name, heard = self._catalogue[concept], _sounds(rendering)
        return any(
            abs(len(heard) - len(sounds)) < 2
            and ratio(heard, sounds) >= (_SIMILAR if min(len(heard), len(sounds)) > 2 else 100)
            for sounds in map(_sounds, (name.name, name.transliteration))
        )

    def _nearly(self, lemma: str) -> list[str]:
        """The names that a long lemma differs from by one letter."""
        skeleton = _skeleton(lemma)
        if len(skeleton) < _SHORT:
            return []
        near = process.extract(skeleton, list(self._by_letters), scorer=Levenshtein.distance, score_cutoff=1)
        return self._by_letters[near[0][0]] if len(near) == 1 else []

    def _by_verses(self, term: Term) -> list[str]:
        """The likest of the names that stand in most of a term's verses."""
        verses = [verse for verse in map(scripture.source_verse, term.verses) if verse]
        counts = Counter(concept for verse in verses for concept in {name.concept for name in verse.names})
        likeness = {
            concept: ratio(_letters(term.lemma), _letters(self._lemma(concept)))
            for concept, count in sorted(counts.items())
            if 2 * count > len(verses) and self._catalogue[concept].kind != "title"
        }
        best = max(likeness.values(), default=0)
        return [concept for concept, score in likeness.items() if score == best >= _SIMILAR]

    def _lemma(self, concept: str) -> str:
        return _YAHU.sub("", tidy(self._catalogue[concept].lemma))


def _is_hebrew(lemma: str) -> bool:
    return any("א" <= letter <= "ת" for letter in lemma)


def _letters(lemma: str) -> str:
    return "".join(filter(str.isalpha, fold(lemma)))


def _skeleton(lemma: str) -> str:
    """A Hebrew vowel may be written with or without a letter."""
    letters = _letters(lemma)
    return letters[:1] + re.sub("[וי](?!$)|[הא]$|ו$", "", letters[1:])


def _vowels(lemma: str) -> list[str]:
    # A shureq is the long way to write a qubuts.
    points = re.sub("(?<![\u05b0-\u05bb])ו\u05bc", "\u05bb", unicodedata.normalize("NFD", lemma))
    return [point for point in points.translate(_SAME_VOWEL) if point in _VOWELS]


def _sounds(text: str) -> str:
    consonants = _letters(anyascii(text)).replace("ch", "k").translate(_SAME_SOUND)
    return re.sub(r"(.)\1+", r"\1", consonants)
