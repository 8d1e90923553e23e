"""Which words are names, what they are called in English, and what they name."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from anyascii import anyascii

from builder import corrections
from builder.kjv import Token
from builder.strongs import Entry
from builder.texts import Ref, Text
from onoma.core.model import Concept

# Always capitalised in English, and no names.
_CAPITALISED = {"I", "O", "God", "Gentile", "Gentiles", "Hill", "Sea"}

_SPECIAL_KINDS = (
    ("term", r"\b(month|constellation|stars?|language|tongue)\b"),
    ("deity", r"\b(deity|idol|goddess|god|divinity)\b"),
)
# The first of these in a definition tells the kind.
_KINDS = (
    *_SPECIAL_KINDS,
    ("group", r"\b(inhabitant|native|descendant|belonging|pertaining|adherent|follower|partisan|sectary)"),
    (
        "person",
        r"\b(Israelite|Christian|patriarch|son|wife|king|Jew|Jewess|Roman|apostle|prophet|woman|man)s?\b",
    ),
    (
        "place",
        r"\b(place|city|region|island|islet|province|town|country|district|mountain|hill|river|brook|capital"
        r"|Palestine|land|sea|gulf|garden|pool|valley|port)\b",
    ),
)
PLURAL = re.compile(r"(?<=ite|ian|ean|ene|ine|Jew|eek|see|cee|rew|man|tan|ede|ick)s$|(?<=im)s$")


@dataclass
class Usage:
    """How the texts treat one Strong's number."""

    words: int = 0
    tagged: int = 0
    gentilic: int = 0
    # How the King James Version writes it, where it takes it for a name.
    spellings: Counter[str] = field(default_factory=Counter)
    lemmas: Counter[str] = field(default_factory=Counter)

    @property
    def mostly_tagged(self) -> bool:
        return 0 < self.words <= 2 * self.tagged


def plain(spelling: str) -> str:
    return re.sub(r"[- ]", "", spelling).lower()


def survey(text: Text, kjv: dict[Ref, list[Token]], entries: dict[str, Entry]) -> dict[str, Usage]:
    usages: dict[str, Usage] = defaultdict(Usage)
    for words in text.values():
        for word in words:
            usage = usages[word.id]
            usage.words += 1
            usage.tagged += word.is_tagged
            usage.gentilic += word.gentilic
            usage.lemmas[word.lemma] += 1
    for tokens in kjv.values():
        for token in tokens:
            if token.text[0].isupper() and token.text not in _CAPITALISED:
                for id in token.ids:
                    entry = entries.get(id)
                    if token.is_name or (entry and entry.proper and token.text in _listed(entry)):
                        usages[id].spellings[token.text] += 1
    return {id: usage for id, usage in usages.items() if id in entries}


def concepts(
    usages: dict[str, Usage], entries: dict[str, Entry], kjv: dict[Ref, list[Token]]
) -> dict[str, Concept]:
    """Every name and title, as yet without relations."""
    vocabulary = {plain(token.text) for tokens in kjv.values() for token in tokens}
    return {
        id: _concept(id, usages[id], entries[id], vocabulary)
        for id in sorted(usages, key=id_order)
        if _is_name(id, usages[id], entries[id])
    }


def id_order(id: str) -> tuple[bool, int]:
    return id[0] == "G", int(id[1:])


def _is_name(id: str, usage: Usage, entry: Entry) -> bool:
    if id in corrections.COMMON_WORDS:
        return False
    if id in corrections.TITLES or id in corrections.SOMETIMES_NAMES or id in corrections.BY_MEANING:
        return True
    written = usage.spellings.total()
    return usage.mostly_tagged or (entry.proper and written > 0 and 5 * written >= usage.words)


def _listed(entry: Entry) -> list[str]:
    """The capitalised renderings that Strong lists, less his remarks and optional endings."""
    renderings = re.split(r"\b(?:Comp|Compare|Perhaps|See)\b", entry.renderings)[0]
    found = re.findall(r"(?<![\w-])[A-Z][a-z]+(?:-[A-Za-z]+)*\b", re.sub(r"\(.*?\)", "", renderings))
    return [spelling for spelling in found if spelling not in _CAPITALISED]


def _concept(id: str, usage: Usage, entry: Entry, vocabulary: set[str]) -> Concept:
    lemma = next((lemma for lemma, _ in usage.lemmas.most_common(1) if lemma), entry.lemma)
    if id in corrections.TITLES:
        return Concept(id, corrections.TITLES[id], "title", lemma, entry.transliteration)
    kind = corrections.KINDS.get(id) or _kind(usage, entry)
    spellings = _spellings(usage, entry, vocabulary)
    if kind == "group" or any(spelling.endswith(("ims", "ites")) for spelling in spellings[:1]):
        kind = "group"
        spellings = [PLURAL.sub("", spelling) for spelling in spellings]
        spellings.sort(key=lambda spelling: spelling.endswith("ess"))
    if id in corrections.DIVINE_NAMES:
        spellings = ["Jah" if id == "H3050" else "Jehovah"]
    name = (
        corrections.USUAL_NAMES.get(id)
        or corrections.BY_MEANING.get(id)
        or corrections.SOMETIMES_NAMES.get(id)
        or _usual_name(spellings, entry)
    )
    distinct: dict[str, str] = {}
    for spelling in (name, *spellings):
        distinct.setdefault(plain(spelling), spelling)
    return Concept(id, name, kind, lemma, entry.transliteration, (), tuple(distinct.values())[1:])


def _spellings(usage: Usage, entry: Entry, vocabulary: set[str]) -> list[str]:
    """The King James Version's spellings, the commonest first, then those of its margin."""
    listed = _listed(entry)
    beginnings = {plain(spelling)[:3] for spelling in listed}
    # A stray tag puts a neighbour's name among them, so a rare one needs Strong's word for it.
    attested = [
        spelling.capitalize() if spelling.isupper() else spelling
        for rank, (spelling, uses) in enumerate(usage.spellings.most_common())
        if rank == 0 or uses > 2 or plain(spelling)[:3] in beginnings
    ]
    # And his lists have strays too: words that the translation has, but never for this one.
    return attested + [spelling for spelling in listed if not attested or plain(spelling) not in vocabulary]


def _usual_name(spellings: list[str], entry: Entry) -> str:
    defined = re.search(r"\b(?!The |God )[A-Z][a-z]+(?:-[A-Za-z]+)*", entry.definition)
    fallback = defined[0] if defined else anyascii(entry.transliteration).replace("'", "").capitalize()
    if not spellings:
        return fallback
    # The translation writes some names as several words, of which the tag has caught one.
    whole = [name for name in (*spellings, fallback) if spellings[0].lower() in name.lower().split("-")[1:]]
    return whole[0] if whole and re.search("[ ־]", entry.lemma) else spellings[0]


def _kind(usage: Usage, entry: Entry) -> str:
    if 0 < usage.tagged <= 2 * usage.gentilic or entry.derivation.startswith("patr"):
        return "group"
    if entry.part_of_speech.startswith("n-pr-loc"):
        return "place"
    if re.search(r"n-pr-[mf]", entry.part_of_speech):
        return _first_kind(_SPECIAL_KINDS, entry.definition) or "person"
    # The Greek dictionary often ends the derivation with what belongs to the definition.
    described = _first_kind(_KINDS, entry.definition) or _first_kind(_KINDS, entry.derivation)
    return described or ("place" if entry.part_of_speech else "person")


def _first_kind(kinds: tuple[tuple[str, str], ...], description: str) -> str | None:
    found = [(match.start(), kind) for kind, pattern in kinds if (match := re.search(pattern, description))]
    return min(found)[1] if found else None
