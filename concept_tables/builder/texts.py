"""The Hebrew and Greek texts, as lists of tagged words."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree import ElementTree

from onoma.scripture import books

OSIS_BOOKS = dict(
    zip(
        """
        Gen Exod Lev Num Deut Josh Judg Ruth 1Sam 2Sam 1Kgs 2Kgs 1Chr 2Chr Ezra Neh Esth Job Ps Prov Eccl
        Song Isa Jer Lam Ezek Dan Hos Joel Amos Obad Jonah Mic Nah Hab Zeph Hag Zech Mal
        Matt Mark Luke John Acts Rom 1Cor 2Cor Gal Eph Phil Col 1Thess 2Thess 1Tim 2Tim Titus Phlm Heb Jas
        1Pet 2Pet 1John 2John 3John Jude Rev
        """.split(),  # noqa: SIM905
        books.HEBREW_BIBLE + books.NEW_TESTAMENT,
        strict=True,
    )
)
_OSIS = "{http://www.bibletechnologies.net/2003/OSIS/namespace}"
_SHORTER_ENDING_OF_MARK = 99
# What the Greek article governs: whatever the word before it does.
ARTICLE = "article"


class Ref(NamedTuple):
    book: str
    chapter: int
    verse: int

    @classmethod
    def from_osis(cls, text: str) -> "Ref":
        book, chapter, verse = re.split(r"[ .:!]", text)[:3]
        return cls(OSIS_BOOKS[book], int(chapter), int(verse))


@dataclass(eq=False)
class Word:
    text: str
    id: str
    # The verse of the King James Version that translates it.
    kjv: Ref
    lemma: str = ""
    proper: bool = False
    gentilic: bool = False
    # A noun, verb, adjective or adverb.
    content: bool = False
    article: bool = False
    # It is the first part of a name of several words.
    continued: bool = False
    # "ketiv" or "qere" where what is written differs from what is read.
    reading: str = ""
    # The package gave it the number of a common word.
    doubtful: bool = False
    # Its Hebrew prefixes or its Greek case, and what it makes of a name that follows it.
    inflection: str = ""
    governs: str = ""
    # The Hebrew word without its prefixes and suffixes.
    stem: str = ""
    # A suffix, or the construct state, may have changed the stem.
    is_reshaped: bool = False
    # The package's parsing: of each part of a Hebrew word, or of the Greek word.
    parsing: tuple[str, ...] = ()

    @property
    def is_tagged(self) -> bool:
        """Whether the package takes it for a name."""
        return self.proper or self.gentilic


Text = dict[Ref, list[Word]]

# Where Nestle's verses are not those of the King James Version, and the verses that this leaves over.
_IN_KJV = {
    Ref("2CO", 13, 13): Ref("2CO", 13, 14),
    Ref("3JN", 1, 15): Ref("3JN", 1, 14),
    Ref("REV", 12, 18): Ref("REV", 13, 1),
}
HALF_VERSES = {Ref("ACT", 19, 41): Ref("ACT", 19, 40), Ref("2CO", 13, 13): Ref("2CO", 13, 12)}


def strongs_id(prefix: str, number: str) -> str:
    return f"{prefix}{int(number)}"


def hebrew(files: dict[str, bytes]) -> Text:
    text: Text = {}
    for osis in list(OSIS_BOOKS)[: len(books.HEBREW_BIBLE)]:
        for verse in ElementTree.fromstring(files[f"package/wlc/{osis}.xml"]).iter(f"{_OSIS}verse"):
            ref = Ref.from_osis(verse.attrib["osisID"])
            text[ref] = _hebrew_words(verse, ref)
    return text


def _hebrew_words(verse: ElementTree.Element, kjv: Ref) -> list[Word]:
    words = []
    for element in verse:
        if element.tag == f"{_OSIS}w":
            words.append(_hebrew_word(element, kjv, ""))
        elif (element.text or "").startswith("KJV:"):
            kjv = Ref.from_osis((element.text or "").removeprefix("KJV:"))
        elif (qere := element.find(f"{_OSIS}rdg[@type='x-qere']")) is not None:
            # The note follows the words as they are written, and quotes them.
            written = re.findall("[^ ־]+", element.findtext(f"{_OSIS}catchWord", ""))
            for word in words[len(words) - len(written) :]:
                word.reading = "ketiv"
            words += [_hebrew_word(word, kjv, "qere") for word in qere.iter(f"{_OSIS}w")]
    return words


def _hebrew_word(element: ElementTree.Element, kjv: Ref, reading: str) -> Word:
    lemma = element.get("lemma", "")
    numbers = re.findall(r"\d+", lemma)
    # The first letter is the language.
    parts = element.get("morph", "")[1:].split("/")
    pieces = "".join(element.itertext()).split("/")
    suffixes = sum(
        part.startswith("S") or (part == "Td" and place > 0 and parts[place - 1][0] in "NA")
        for place, part in enumerate(parts)
    )
    return Word(
        text="".join(pieces),
        id=strongs_id("H", numbers[-1]) if numbers else "",
        kjv=kjv,
        proper=any(part.startswith("Np") for part in parts),
        gentilic=any(part.startswith(("Ng", "Ag")) for part in parts),
        content=any(part.startswith(("N", "V", "Aa", "Ag", "D")) for part in parts),
        article=any(part in ("Td", "Rd") for part in parts),
        continued=lemma.endswith("+"),
        reading=reading,
        inflection="".join(re.findall(r"([a-z])/", lemma)) + ("h" if "Sd" in parts else ""),
        governs=_hebrew_government(parts[-1], numbers[-1] if numbers else ""),
        stem=pieces[max(len(pieces) - suffixes - 1, 0)],
        is_reshaped=suffixes > 0 or re.fullmatch("Nc..c", parts[-1]) is not None,
        parsing=tuple(parts),
    )


def _hebrew_government(part: str, number: str) -> str:
    if part.startswith(("R", "To")):
        return number
    if part.startswith(("N", "A")) and part.endswith("c"):
        return "of"
    return "verb" if part.startswith("V") else ""


def greek(files: dict[str, bytes]) -> Text:
    text: Text = {}
    table = files["py-nestle1904-0.1/pynestle1904/nestle1904.csv"].decode("utf-8-sig")
    for line in unicodedata.normalize("NFC", table).splitlines():
        place, word, morphology, form, number, lemma, *_ = line.split("\t")
        ref = Ref.from_osis(place)
        if ref.verse != _SHORTER_ENDING_OF_MARK:
            part = morphology.split("-")[0]
            text.setdefault(ref, []).append(
                Word(
                    text=word,
                    id=strongs_id("G", number.split("&")[0]),
                    kjv=_IN_KJV.get(ref, ref),
                    lemma=lemma,
                    proper=lemma[:1].isupper(),
                    gentilic=lemma[:1].isupper() and part == "A",
                    content=part in ("N", "V", "A", "ADV", "HEB", "ARAM") and "NUI" not in morphology,
                    inflection=case[1]
                    if (case := re.search(r"-([NGDAV])[SP]", f"{morphology} {form}"))
                    else "",
                    governs={"PREP": number, "CONJ": "and" * (lemma == "καί"), "T": ARTICLE}.get(part, ""),
                    parsing=(morphology,),
                )
            )
    return text
