"""Paratext's term lists, and the bundled names and key terms that its term ids stand for."""

import re
from collections import Counter
from functools import cached_property
from string import ascii_letters
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio

from onoma import scripture
from onoma.core.model import DIVINE_NAME, Catalogue
from onoma.scripture import lemmas, terms
from onoma.scripture.lemmas import is_hebrew, letters, skeleton, vowels
from onoma.table.file import File
from onoma.table.names_table import strongs_number
from onoma.table.table import tidy
from onoma.table.xml_nodes import read_xml

_SUFFIX = re.compile(r"(?:[-.]\d+| ?\((?:DC|AR)\))+$")
# Jeremiah is Yirmeyahu or Yirmeyah.
_YAHU = re.compile("(?<=י\u05b8ה)ו\u05bc$|(?<=י\u05b8\u05bcה)ו\u05bc$")
# Consonants that languages swap when they borrow a name. The rest are vowels, or come and go.
_SAME_SOUND = str.maketrans("bfvwdgqcjzxlm", "pppptkkksssrn", "aeiouyh")
_AS_IN_ENGLISH = str.maketrans("jykv", "iicb", "h")
_SIMILAR, _NEARLY_THE_SAME = 70, 85
# A lemma with fewer letters is like too many others.
_SHORT = 5
# Of two words with one spelling, a term is the commoner only if that is so many times commoner.
_FAR_COMMONER = 4


class Term(NamedTuple):
    """What a term list says of a term. Most terms are in no list that a project has."""

    id: str
    numbers: tuple[str, ...] = ()
    category: str = ""
    gloss: str = ""
    # BBBCCCVVV, in the Original versification.
    verses: tuple[int, ...] = ()
    # The id as the list spells it, which is often not normalised.
    written: str = ""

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
    listed = {}
    for element in read_xml(file).iter("Term"):
        numbers = (strongs_number((strong.text or "").strip()) for strong in element.findall("Strong"))
        verses = ((verse.text or "").strip()[:9] for verse in element.iterfind("References/Verse"))
        term = Term(
            tidy(element.get("Id", "")),
            tuple(filter(None, numbers)),
            element.findtext("Category", "").strip(),
            tidy(element.findtext("Gloss", "")),
            tuple(dict.fromkeys(int(verse) for verse in verses if verse.isdecimal())),
            element.get("Id", ""),
        )
        listed[term.id] = term
    return listed


class Lemmas:
    """The bundled names by their Hebrew, Greek and English spellings."""

    def __init__(self, catalogue: Catalogue, has_capitals: bool) -> None:
        """Paratext ignores case, so some teams type no capital in any rendering."""
        self._has_capitals = has_capitals
        self._catalogue = catalogue
        self._by_letters: dict[str, list[str]] = {}
        for concept in catalogue.values():
            if concept.kind != "title":
                for key in dict.fromkeys((skeleton(self._lemma(concept.id)), skeleton(concept.name))):
                    self._by_letters.setdefault(key, []).append(concept.id)

    def join(self, term: Term, rendering: str = "") -> list[str]:
        """The ids of the names or key terms that a term stands for."""
        if term.is_deuterocanonical:
            return self._deuterocanonical(term.lemma)
        if len(parts := re.split(r"\s*[,/]\s*", term.lemma)) > 1:
            each = (term._replace(id=part, numbers=(), verses=()) for part in parts)
            return list(dict.fromkeys(concept for part in each for concept in self.join(part, rendering)))
        spelled = [] if term.category == "PN" else self._common(term)
        is_word = spelled and not term.category and self._has_capitals and rendering.islower()
        may_be_name = term.category in ("", "PN", "BE") and not is_word
        if may_be_name and (names := self._names(term, rendering, bool(spelled))):
            return names
        # A capital shows that the team may have meant the name, in a form that sounds otherwise.
        if not term.category and rendering[:1].isupper() and self._names(term, rendering, False):
            return []
        uses = [terms.words()[id].uses for id in spelled if "+" not in id]
        return [] if uses[1:] and uses[0] < _FAR_COMMONER * uses[1] else spelled[:1]

    def _deuterocanonical(self, lemma: str) -> list[str]:
        """Their names are bundled in English alone. One that other books have is left to its own term."""
        if not lemma[:1].isupper():
            return []
        greek = _as_in_english(lemma)
        near = process.extract(
            greek, self._in_english, scorer=ratio, score_cutoff=_NEARLY_THE_SAME, limit=None
        )
        best = [id for _, score, id in near if score == near[0][1]]
        return best if len(best) == 1 and best[0].startswith("D-") else []

    @cached_property
    def _in_english(self) -> dict[str, str]:
        return {id: _as_in_english(concept.name) for id, concept in self._catalogue.items()}

    def _common(self, term: Term) -> list[str]:
        """The common words or phrases that a term may be, the likeliest first."""
        if " " in term.lemma:
            return lemmas.find(term.lemma)
        known = terms.words()
        numbers = (number.rstrip(ascii_letters) for number in term.numbers)
        if found := [number for number in numbers if number in known and number not in self._catalogue]:
            return found[:1]
        spelled = lemmas.by_lemma(term.lemma)
        if not is_hebrew(term.lemma):
            return [id for id in spelled if term.lemma.islower() or id in self._catalogue][:1]
        if len(spelled) < 2:
            return spelled
        # Paratext writes a verb's root without vowels.
        verbs = [id for id in spelled if (known[id].part == "verb") != bool(vowels(term.lemma))]
        return [id for id in verbs or spelled if terms.is_aramaic(id) == term.id.endswith("(AR)")] or spelled

    def _names(self, term: Term, rendering: str, is_common: bool) -> list[str]:
        """Hebrew spells many names as it does a common word (Melech, king). There the rendering tells."""
        if numbers := [number for number in term.numbers if number in self._catalogue]:
            return numbers[:1]
        if term.verses and (concepts := self._by_verses(term)):
            return concepts
        lemma = _YAHU.sub("", term.lemma)
        found = [] if lemma.islower() else self._by_letters.get(skeleton(lemma), [])
        if not is_hebrew(lemma):
            return found
        bare, points = letters(lemma), vowels(lemma)
        same_letters = [concept for concept in found if letters(self._lemma(concept)) == bare]
        same_vowels = [concept for concept in found if not points or vowels(self._lemma(concept)) == points]
        exact = [concept for concept in same_letters if concept in same_vowels] or (points and same_vowels)
        # In a script with capitals, a rendering without one is a common word that may be spelled otherwise.
        if exact and (DIVINE_NAME in exact or not (is_common or (rendering.islower() and not term.category))):
            return exact
        if same_letters and term.category == "PN":
            return same_letters
        # Sabbath is not Shabbethai, though it sounds like him: only a long lemma may be spelled otherwise.
        if not exact and (is_common or len(skeleton(lemma)) < _SHORT - 1):
            found = same_letters if rendering[:1].isupper() and not is_common else []
        near = (exact or same_letters or found) if found or is_common else self._nearly(lemma)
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
        bare = skeleton(lemma)
        if len(bare) < _SHORT:
            return []
        near = process.extract(bare, list(self._by_letters), scorer=Levenshtein.distance, score_cutoff=1)
        return self._by_letters[near[0][0]] if len(near) == 1 else []

    def _by_verses(self, term: Term) -> list[str]:
        """The likest of the names that stand in most of a term's verses."""
        verses = [verse for verse in map(scripture.source_verse, term.verses) if verse]
        counts = Counter(concept for verse in verses for concept in {name.concept for name in verse.names})
        likeness = {
            concept: ratio(letters(term.lemma), letters(self._lemma(concept)))
            for concept, count in sorted(counts.items())
            if 2 * count > len(verses) and self._catalogue[concept].kind != "title"
        }
        best = max(likeness.values(), default=0)
        return [concept for concept, score in likeness.items() if score == best >= _SIMILAR]

    def _lemma(self, concept: str) -> str:
        return _YAHU.sub("", tidy(self._catalogue[concept].lemma))


def _as_in_english(name: str) -> str:
    """Without what English does to a Greek name: Ioudith and Judith, Antiochos and Antiochus."""
    plain = anyascii(letters(name).replace("η", "ε")).lower().replace("ph", "f")
    plain = re.sub("o[uy]|o(?=s$)", "u", re.sub("a[ie](?!l$)", "e", plain))
    return re.sub(r"(.)\1+", r"\1", plain.translate(_AS_IN_ENGLISH))


def _sounds(text: str) -> str:
    consonants = letters(anyascii(text)).replace("ch", "k").translate(_SAME_SOUND)
    return re.sub(r"(.)\1+", r"\1", consonants)
