"""Which words are names, what they are called in English, and what they name."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from builder import corrections
from builder.kjv import Token
from builder.strongs import Entry
from builder.texts import Ref, Text
from onoma.model import Concept

# Always capitalised in English, and no names.
_CAPITALISED = {"I", "O", "Gentile", "Gentiles"}

_KINDS = (
    ("term", r"\bmonth\b|constellation|\bstars?\b|\blanguage\b|\btongue\b"),
    ("deity", r"\b(deity|idol|goddess|god|divinity)\b"),
)
_GREEK_KINDS = (
    (
        "group",
        r"inhabitant|native of|descendant|belonging to|pertaining to|adherent|follower|sectary|\btribe of\b",
    ),
    (
        "person",
        r"Israelite|Christian|patriarch|\b(son|wife|king|Jew|Jewess|Roman|apostle|prophet|woman|man)\b",
    ),
    (
        "place",
        r"\b(place|city|region|island|province|town|country|district|mountain|river|capital|Palestine|land|sea)\b",
    ),
)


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
            usage.tagged += word.proper or word.gentilic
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


def concepts(usages: dict[str, Usage], entries: dict[str, Entry]) -> dict[str, Concept]:
    """Every name and title, as yet without relations."""
    return {
        id: _concept(id, usages[id], entries[id])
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
    renderings = re.split(r"\b(?:Compare|See)\b", entry.renderings)[0]
    return re.findall(r"(?<![\w-])[A-Z][a-z]+(?:-[A-Za-z]+)*\b", re.sub(r"\(.*?\)", "", renderings))


def _concept(id: str, usage: Usage, entry: Entry) -> Concept:
    lemma = next((lemma for lemma, _ in usage.lemmas.most_common(1) if lemma), entry.lemma)
    if id in corrections.TITLES:
        return Concept(id, corrections.TITLES[id], "title", lemma, entry.transliteration)
    if id in corrections.DIVINE_NAMES:
        spelling = "Jah" if id == "H3050" else "Jehovah"
        return Concept(
            id, corrections.USUAL_NAMES[id], "deity", lemma, entry.transliteration, (), (spelling,)
        )
    kind = _kind(id, usage, entry)
    listed = _listed(entry)
    # A stray tag puts a neighbour's name among the spellings, so a rare one needs Strong's word for it.
    attested = [
        spelling
        for rank, (spelling, uses) in enumerate(usage.spellings.most_common())
        if rank == 0 or uses > 2 or plain(spelling)[:3] in {plain(other)[:3] for other in listed}
    ]
    spellings = [
        re.sub(r"(?<=ite|ian|ean|ene|ine|[jJ]ew|eek|see|cee|rew|man)s$|(?<=im)s$", "", spelling)
        if kind == "group"
        else spelling
        for spelling in attested + listed
    ]
    name = (
        corrections.USUAL_NAMES.get(id)
        or corrections.BY_MEANING.get(id)
        or corrections.SOMETIMES_NAMES.get(id)
        or next(iter(spellings), None)
        or _defined_name(entry)
    )
    distinct: dict[str, str] = {}
    for spelling in (name, *spellings):
        distinct.setdefault(plain(spelling), spelling)
    return Concept(id, name, kind, lemma, entry.transliteration, (), tuple(distinct.values())[1:])


def _defined_name(entry: Entry) -> str:
    """The name with which Strong's definition begins, for one that the King James Version translates."""
    match = re.search(r"[A-Z][a-z]+(?:-[A-Za-z]+)*", entry.definition)
    return match[0] if match else entry.transliteration.capitalize()


def _kind(id: str, usage: Usage, entry: Entry) -> str:
    if id in corrections.KINDS:
        return corrections.KINDS[id]
    if 0 < usage.tagged <= 2 * usage.gentilic:
        return "group"
    if id.startswith("G"):
        found = [
            (m.start(), kind)
            for kind, pattern in _KINDS + _GREEK_KINDS
            if (m := re.search(pattern, entry.definition))
        ]
        return min(found)[1] if found else "person"
    if re.match(r"patr", entry.derivation):
        return "group"
    if entry.part_of_speech.startswith("n-pr-loc"):
        return "place"
    described = next((kind for kind, pattern in _KINDS if re.search(pattern, entry.definition)), None)
    if described:
        return described
    if re.search(r"n-pr-[mf]", entry.part_of_speech):
        return "person"
    return next((kind for kind, pattern in _GREEK_KINDS if re.search(pattern, entry.definition)), "place")
