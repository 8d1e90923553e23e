"""Writing words of Latin letters in other scripts, a syllable at a time, as those scripts build syllables."""

import re
import unicodedata

_SYLLABLE = re.compile("([^aeiou]*)([aeiou])((?:[^aeiou](?![aeiou]))?)|([^aeiou]+)")


def _consonants(letters):
    """For b c d f g h j k l m n p q r s t v w x y z, and then for no consonant."""
    return dict(zip([*"bcdfghjklmnpqrstvwxyz", ""], letters, strict=True))


def _syllables(word):
    """Each syllable's consonants before its vowel, that vowel, and its closing consonant."""
    for onset, vowel, coda, rest in _SYLLABLE.findall(re.sub("[^a-z]", "", word.lower())):
        yield (rest, "", "") if rest else (onset, vowel, coda)


def _tai(letters, open_, closed, silent):
    """Thai and Lao write e and o before their consonant, and mark a last consonant that is not said."""
    consonants = _consonants(letters)

    def write(word):
        parts = []
        for onset, vowel, coda in _syllables(word):
            start = "".join(map(consonants.get, onset or [""]))
            if vowel:
                shape = (closed if coda else open_).split()["aeiou".index(vowel)]
                parts.append(shape.replace("-", start) + (coda and consonants[coda]))
            else:
                parts.append(start + silent)
        return "".join(parts)

    return write


thai = _tai("บจดฟกฮยคลมนปขรสตววซยศอ", "-า เ- -ี โ- -ู", "-ั เ- -ิ -อ -ุ", "์")
lao = _tai("ບຈດຟກຮຢຄລມນປຂຣສຕວວຊຍຊອ", "-າ ເ- -ີ ໂ- -ູ", "-ັ ເ- -ິ -ົ -ຸ", "໌")
_KHMER, _TIBETAN = _consonants("បចដហគហជកលមនពខរសតវវសយសអ"), _consonants("བཅདཕགཧཇཀལམནཔཁརསཏཝཝཤཡཟཨ")


def khmer(word):
    signs = dict(zip("aeiou", "ាេីោូ", strict=True))
    return "".join(
        "្".join(map(_KHMER.get, onset or [""])) + signs.get(vowel, "៍") + (coda and _KHMER[coda])
        for onset, vowel, coda in _syllables(word)
    )


def tibetan(word):
    """With a dot between syllables."""
    signs = dict(zip("eiou", "ེིོུ", strict=True))
    return "་".join(
        "".join(map(_TIBETAN.get, onset or [""])) + signs.get(vowel, "") + (coda and _TIBETAN[coda])
        for onset, vowel, coda in _syllables(word)
    )


_INITIALS = _consonants("ᄇᄎᄃᄑᄀᄒᄌᄏᄅᄆᄂᄑᄁᄅᄉᄐᄇᄈᄊᄍᄌᄋ")
_VOWELS = dict(zip([*"aeiou", ""], "ᅡᅦᅵᅩᅮᅳ", strict=True))
_FINALS = dict(zip("klmnt", "ᆨᆯᆷᆫᆺ", strict=True))


def hangul(word):
    letters = []
    for onset, vowel, coda in _syllables(word):
        letters += [_INITIALS[each] + _VOWELS[""] for each in onset[:-1]]
        letters += [_INITIALS[onset[-1:]], _VOWELS[vowel]]
        letters += coda and _FINALS.get(coda, _INITIALS[coda] + _VOWELS[""])
    return unicodedata.normalize("NFC", "".join(letters))
