"""Strong's dictionaries of Hebrew and Greek."""

import re
import unicodedata
from typing import NamedTuple
from xml.etree import ElementTree

from builder.texts import strongs_id

_OSIS = "{http://www.bibletechnologies.net/2003/OSIS/namespace}"


class Entry(NamedTuple):
    lemma: str
    transliteration: str
    # Such as n-pr-loc. The Greek dictionary has none.
    part_of_speech: str
    proper: bool
    # Other entries stand in these three as their ids.
    derivation: str
    definition: str
    renderings: str


def read(files: dict[str, bytes]) -> dict[str, Entry]:
    entries = {}
    for entry in ElementTree.fromstring(files["package/hebrew/StrongHebrewG.xml"]).iter(f"{_OSIS}div"):
        if entry.get("type") == "entry":
            word = entry[0].attrib
            entries[word["ID"]] = Entry(
                unicodedata.normalize("NFC", word["lemma"]),
                word["xlit"],
                word.get("morph", ""),
                "n-pr" in word.get("morph", "") or "x-pn" in word.values(),
                *(
                    _text(entry.find(f"{_OSIS}note[@type='{note}']"))
                    for note in ("exegesis", "explanation", "translation")
                ),
            )
    greek = files["package/greek/StrongsGreekDictionaryXML_1.4/strongsgreek.xml"]
    for entry in ElementTree.fromstring(greek).iter("entry"):
        if (head := entry.find("greek")) is not None:
            lemma = unicodedata.normalize("NFC", head.attrib["unicode"])
            entries[strongs_id("G", entry.attrib["strongs"])] = Entry(
                lemma,
                head.attrib["translit"],
                "",
                lemma[0].isupper(),
                *(_text(entry.find(tag)) for tag in ("strongs_derivation", "strongs_def", "kjv_def")),
            )
    return entries


def _text(element: ElementTree.Element | None) -> str:
    if element is None:
        return ""
    pieces = [element.text or ""]
    for child in element:
        if child.get("src", "").isdigit():
            pieces.append(strongs_id("H", child.attrib["src"]))
        elif child.tag == "strongsref":
            pieces.append(strongs_id(child.attrib["language"][0], child.attrib["strongs"]))
        pieces += [*child.itertext(), child.tail or ""]
    return re.sub(r"\s+", " ", "".join(pieces)).strip()
