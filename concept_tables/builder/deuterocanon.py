"""The names of the deuterocanon, read from the World English Bible: no package has its tagged Greek."""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from builder.english import Bible
from builder.names import PLURAL, plain
from builder.occurrences import Occurrence
from builder.texts import Ref
from onoma.core.model import Concept, Role
from onoma.scripture.bearers import same_name

# The module's names for the books.
_BOOKS = {
    "Tob": "TOB",
    "Jdt": "JDT",
    "Wis": "WIS",
    "Sir": "SIR",
    "Bar": "BAR",
    "1Macc": "1MA",
    "2Macc": "2MA",
    "3Macc": "3MA",
    "4Macc": "4MA",
    "1Esd": "1ES",
    "2Esd": "2ES",
    "PrMan": "MAN",
}
_WORD = re.compile(r"(?:Beth )?[^\W\d_]+(?:-[A-Z][a-z]+)*")
_ADJECTIVE = re.compile(r"(?:ian|ean|ite|ish|ic|Greek|Hebrew|Roman|Spartan)$")
# From this likeness on, of 100, a translation may well write a Hebrew name for the Greek form.
_ALIKE = 82

# The four lists below are model-labelled.
_NO_NAMES = """
    I O Abrahamic Barnea Founder Godward Hallelujah Ladder Nazarites
    Passover Pentecost Sabbath Sabbaths Titans
"""
# Names that the translation also has without a capital.
_ALSO_WORDS = "Baal Behemoth Dagon Hades Leviathan Lot Rages"
# They only look like a name of the Hebrew or Greek, which translations spell otherwise.
_NEW = "Bosor Gaddis Ragau Raguel"
# Greek forms and stray spellings, with the usual English name.
_FORMS = """
    Abacuc=Habakkuk Abdias=Obadiah Achias=Ahijah Aggaeus=Haggai Ahitob=Ahitub Aman=Haman Amarias=Amariah
    Appolonius=Apollonius Ascalon=Ashkelon Azaraias=Azariah Azarias=Azariah Baltasar=Belshazzar
    Bethsuron=Bethsura Betomasthaim=Betomesthaim Coele-Syria=Coelesyria Dothaim=Dothan Eleazer=Eleazar
    Esdras=Ezra Gennesareth=Gennesaret Helkias=Hilkiah Jesus=Joshua Josedek=Jozadak Judeans=Jew
    Libanus=Lebanon Malachy=Malachi Marisa=Mareshah Medaba=Medeba Micheas=Micah Misael=Mishael
    Nabuchodonosor=Nebuchadnezzar Nerias=Neriah Ninevah=Nineveh Osea=Hoshea Oseas=Hosea Pharoah=Pharaoh
    Pherezites=Perizzite Philopater=Philopator Phinees=Phinehas Salmananser=Shalmaneser Salom=Shallum
    Saraias=Seraiah Sarchedonus=Esarhaddon Sedekias=Zedekiah Selucia=Seleucia Sennacherim=Sennacherib
    Sophonias=Zephaniah Tanis=Zoan Zachary=Zechariah Zorobabel=Zerubbabel
"""
_USUAL = dict(pair.split("=") for pair in _FORMS.split())
_TITLES = {"God": "G2316", "Lord": "G2962", "Almighty": "G3841", "High": "G5310"}


def verses(web: Bible) -> Bible:
    """The books by their USFM codes. Baruch 6 is also a book of its own, the Letter of Jeremiah."""
    found = {ref._replace(book=_BOOKS[ref.book]): text for ref, text in web.items() if ref.book in _BOOKS}
    found |= {Ref("LJE", 1, ref.verse): text for ref, text in found.items() if ref[:2] == ("BAR", 6)}
    # It leaves out the verses of Sirach that only later manuscripts have.
    return {ref._replace(verse=verse): "" for ref in found for verse in range(1, ref.verse)} | found


class Indexer:
    """Gives a name the id that it has in the Hebrew or Greek, or else a new one such as `D-Tobit`."""

    def __init__(self, web: Bible, concepts: dict[str, Concept], required: Counter[str]) -> None:
        self._verses = verses(web)
        self._required = required
        self.concepts = dict(concepts)
        names = sorted((c for c in concepts.values() if c.kind != "title"), key=lambda c: required[c.id])
        # A name's own id before that of a name that may be spelled so, and the commoner before the rarer.
        self._ids = {plain(spelling): c.id for c in names for spelling in c.spellings}
        self._ids |= {plain(c.name): c.id for c in names}
        # Josias is Josiah, whichever Testament spells him so.
        for spelling, id in self._ids.items():
            twins = (other for other in same_name(id) if concepts[other].name == concepts[id].name)
            self._ids[spelling] = max(twins, key=required.__getitem__)
        self._hebrew = {c.id: plain(c.name) for c in names if c.id.startswith("H")}
        words = {word for text in web.values() for word in _WORD.findall(text)}
        within = {
            match[0]
            for text in self._verses.values()
            for match in _WORD.finditer(text)
            if re.fullmatch("[a-z,] ", text[match.start() - 2 : match.start()])
        }
        self._names = {
            word
            for word in words - set(_NO_NAMES.split())
            if word[0].isupper() and word.lower() not in words and (word in within or self._known(word))
        } | (within & set(_ALSO_WORDS.split()))

    def index(self) -> dict[Ref, list[Occurrence]]:
        return {ref: list(self._occurrences(ref, text)) for ref, text in self._verses.items()}

    def _occurrences(self, ref: Ref, text: str) -> Iterator[Occurrence]:
        for match in _WORD.finditer(text):
            word, position = match[0], (match.start() + match.end()) / 2 / len(text)
            if word in _TITLES:
                yield Occurrence(_TITLES[word], position, Role.TITLE, [])
            elif word in self._names:
                name = _USUAL.get(word, word)
                id = self._known(name) or self._new(name)
                # Editions of 1 Esdras differ widely in its lists.
                is_firm = ref.book != "1ES" if id.startswith("D") else self._required[id] > 0
                is_adjective = _ADJECTIVE.search(word) and self.concepts[id].kind != "person"
                yield Occurrence(
                    id, position, Role.REQUIRED if is_firm and not is_adjective else Role.OPTIONAL, []
                )

    def _known(self, name: str) -> str | None:
        spellings = () if name in _NEW.split() else (PLURAL.sub("", name), name)
        return next((self._ids[plain(each)] for each in spellings if plain(each) in self._ids), None)

    def _new(self, word: str) -> str:
        name = word[:-1] if word.endswith("s") and _ADJECTIVE.search(word[:-1]) else word
        id = f"D-{name.replace(' ', '-')}"
        if id not in self.concepts:
            # Greek writes -iah as -ias.
            sought = re.sub("ias$", "iah", plain(name))
            alike = process.extract(sought, self._hebrew, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=3)
            related = tuple(other for spelled, _, other in alike if spelled[0] == sought[0])
            self.concepts[id] = Concept(id, name, "group" if _ADJECTIVE.search(name) else "", related=related)
            for other in related:
                self.concepts[other] = self.concepts[other]._replace(
                    related=(*self.concepts[other].related, id)
                )
        return id
