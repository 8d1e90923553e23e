"""How the Hebrew or Greek spells each occurrence of a name, apart from its grammar."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

from builder import corrections
from builder.occurrences import Occurrence
from builder.texts import Word
from onoma.core.model import Concept, Role

_LETTER = re.compile("([א-ת])([^א-ת]*)")
# Aleph and ayin are kept as an apostrophe until the vowels have been read.
_SOUNDS = "' b g d h w z ch t y k k l m m n n s ' p p ts ts q r s t"
_CONSONANTS = dict(zip("אבגדהוזחטיכךלמםנןסעפףצץקרשת", _SOUNDS.split(), strict=True))
# From sheva to qubuts. A sheva is written only where it must be spoken.
_VOWELS = dict(zip(map(chr, range(0x5B0, 0x5BC)), "_eaoieeaaoou", strict=True))
_DAGESH, _HOLEM, _SHIN_DOT = "\u05bc", "\u05b9", "\u05c1"
_PEOPLE = re.compile("(?:[ie](?:yim|yot|yah|m|n|t)?|a(?:y[eai][hn]?|y|[ei][hn]?))$")
# The dictionary's spelling is the usual one unless another is more than this many times as common.
_RIVAL = 3


def mark_variants(verses: Iterable[list[Occurrence]], concepts: dict[str, Concept]) -> None:
    """Fill in `spelling` where it is not the name's commonest."""
    by_name: dict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in (occurrence for verse in verses for occurrence in verse):
        # A ketiv has no vowels.
        is_read = occurrence.words and all(word.reading != "ketiv" for word in occurrence.words)
        if (
            is_read
            and occurrence.role is not Role.TITLE
            and occurrence.concept not in corrections.DIVINE_NAMES
        ):
            by_name[occurrence.concept].append(occurrence)
    for id, occurrences in by_name.items():
        written = [_romanise(each.words, concepts[id].kind == "group") for each in occurrences]
        inflected = [any(word.is_reshaped for word in each.words) for each in occurrences]
        plain = Counter(
            each for each, is_inflected in zip(written, inflected, strict=True) if not is_inflected
        )
        # The commonest way to write each outline stands for it, and the commonest outline is the usual one.
        samples = {_outline(each): each for each, _ in reversed(plain.most_common())}
        outlines = [outline for outline, _ in Counter(map(_outline, plain.elements())).most_common()]
        # But Nebuchadnezzar, which the dictionary has, is no variant of the commoner Nebuchadrezzar.
        listed = _outline(_hebrew(concepts[id].lemma))
        if listed in outlines and _RIVAL * plain[samples[listed]] >= plain[samples[outlines[0]]]:
            outlines.sort(key=lambda outline: outline != listed)
        for occurrence, spelling in zip(occurrences, written, strict=True):
            own = _outline(spelling)
            nearest = min(outlines, key=lambda outline: Levenshtein.distance(outline, own), default="")
            if outlines and nearest != outlines[0]:
                occurrence.spelling = samples[nearest]


def _romanise(words: list[Word], is_people: bool) -> str:
    if words[0].lemma:
        return re.sub("[^a-z]", "", anyascii(_greek(words[0].lemma)))
    roman = "".join(_hebrew(word.stem) for word in words)
    return _PEOPLE.sub("", roman) + "i" if is_people or words[-1].gentilic else roman


def _greek(lemma: str) -> str:
    letters = unicodedata.normalize("NFD", lemma.split()[0].lower())
    return letters.translate(str.maketrans({"η": "e", "β": "b", "υ": "u", "φ": "ph"}))


def _hebrew(word: str) -> str:
    roman = ""
    for letter, marks in _LETTER.findall(word):
        consonant = "sh" if _SHIN_DOT in marks else _CONSONANTS[letter]
        vowel = "".join(_VOWELS.get(mark, "") for mark in marks)
        follows_vowel = roman.endswith(tuple("aeiou_"))
        if letter == "ו" and not follows_vowel and (_HOLEM in marks or (_DAGESH in marks and not vowel)):
            consonant, vowel = "", vowel or "u"
        elif (
            not vowel
            and (letter, roman[-1:]) in (("י", "i"), ("י", "e"), ("ו", "o"))
            and _DAGESH not in marks
        ):
            consonant = ""
        elif letter == "י" and not roman and not vowel:
            # A prefix has swallowed its sheva.
            vowel = "_"
        roman += consonant + vowel
    spoken = re.sub(
        "^([^aeiou_]+)_|(?<=_)([^aeiou_]+)_(?!$)", lambda match: f"{match[1] or match[2]}e", roman
    )
    return re.sub("[_']", "", spoken)


def _outline(roman: str) -> str:
    """What neither a pause, nor vowel letters, nor the longer ending -yahu changes."""
    roman = re.sub("yahu$", "yah", roman.replace("yi", "i").replace("aim", "am"))
    return re.sub("[ae](?!h?$)", "", roman).replace("y", "i").replace("u", "o").replace("ii", "i")
