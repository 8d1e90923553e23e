"""Drafts of Scripture in made-up languages, for testing what is learned.

Each verse has its names in the order of the source, among filler words that depend only on the verse.
"""

import random
import re

from onoma import formats, scripture
from onoma.core.model import THRESHOLD, Role
from onoma.learn import learn
from onoma.link import link
from onoma.link.linker import Linker
from onoma.rules.checker import check
from onoma.scripture.index import source_book
from onoma.table.table import Table

FILLERS = [
    a + b + c for a in ("wu", "vy", "qo", "xu") for b in ("w", "v", "x") for c in ("u", "yq", "ow", "uv")
]
LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = str.maketrans(LATIN + LATIN.upper(), "абкдефгхийклмнопщрстувючыз" + "АБКДЕФГХИЙКЛМНОПЩРСТУВЮЧЫЗ")
GEORGIAN = str.maketrans(LATIN, "აბკდეფგჰიიკლმნოპყრსტუვჭხჯზ")
HAN = str.maketrans(LATIN, "亞伯西得以弗革哈伊吉克勒米尼俄普庫珥斯特烏維瓦希耶撒")
KATAKANA = dict(
    zip(
        [consonant + vowel for consonant in ("", *"kstnhmrgzdb") for vowel in "aiueo"],
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロガギグゲゴザジズゼゾダヂヅデドバビブベボ",
        strict=True,
    )
)


def plain(name, _):
    return name


def with_suffixes(name, turn):
    return name + ("", "", "lle", "ssa", "n")[turn % 5]


def with_prefixes(name, turn):
    return ("", "", "ku", "na")[turn % 4] + name


def with_cases(name, turn):
    vowel = next(letter for letter in reversed(name.lower()) if letter in "aeiou")
    low, high, joint = "ea"[vowel in "aou"], "iu"[vowel in "aou"], name[-1] in "aeiou"
    endings = ("", "", f"'{'y' * joint}{low}", f"'d{low}", f"'{'n' * joint}{high}n", f"'d{low}n")
    return name + endings[turn % 6]


def in_katakana(word):
    if word.islower():
        return "".join(chr(0x3041 + 3 * LATIN.index(letter)) for letter in word)
    sounds = word.lower().replace("-", "").translate(str.maketrans("cqlfvwjyxp", "kkrhbuiisb"))
    return "".join(KATAKANA.get(s) or KATAKANA[s + "u"] for s in re.findall("[^aiueo]?[aiueo]|[a-z]", sounds))


def caseless(words):
    return " ".join(words).lower().translate(GEORGIAN)


def in_han(words):
    return "".join(words).lower().translate(HAN)


LANGUAGES = {
    "plain": (plain, " ".join),
    "suffixes": (with_suffixes, " ".join),
    "prefixes": (with_prefixes, " ".join),
    "cyrillic": (with_suffixes, lambda words: " ".join(words).translate(CYRILLIC)),
    "caseless": (with_suffixes, caseless),
    "unspaced": (plain, lambda words: "".join(map(in_katakana, words))),
}


def verses(book, inflect=plain, names=None):
    """The words of each verse, by reference. `names` respells English names."""
    draft = {}
    for number, verse in source_book(book).items():
        chance = random.Random(number)
        words = chance.choices(FILLERS, k=12)
        for name in reversed(verse.names):
            if name.role is Role.REQUIRED:
                english = scripture.catalogue()[name.concept].name
                word = inflect((names or {}).get(english, english), chance.randrange(20))
                words.insert(int(12 * name.position), word)
        draft[f"{book} {number // 1000 % 1000}:{number % 1000}"] = words
    return draft


def usfm(draft, write=" ".join):
    lines, chapter = [], None
    for ref, words in draft.items():
        book, its_chapter, verse = re.split("[ :]", ref)
        if its_chapter != chapter:
            lines += [*([] if lines else [f"\\id {book}"]), f"\\c {its_chapter}", "\\p"]
        chapter = its_chapter
        lines.append(f"\\v {verse} {write(words)}.")
    return "\n".join(lines) + "\n"


def passages_of(text):
    segments = formats.read("book.usfm", text).segments
    return scripture.pair(segments, scripture.fit(segments)).passages


def linker_for(passages, *decisions):
    table = Table({decision.id: decision for decision in decisions})
    catalogue = {**scripture.catalogue(), **table.own_concepts(scripture.catalogue())}
    return Linker(learn(passages, catalogue), table, catalogue)


def findings_in(passages, *decisions, threshold=THRESHOLD):
    return check(link(linker_for(passages, *decisions), passages), threshold).findings


def findings(draft, write=" ".join, *decisions):
    return findings_in(passages_of(usfm(draft, write)), *decisions)


def warnings(draft, write=" ".join, *decisions):
    found = findings(draft, write, *decisions)
    return [(f.segment.ref, f.code, f.concept, f.found) for f in found if f.severity.fails]


def change(draft, ref, old, new):
    """Replace the first word of a verse that holds `old`, keeping its affixes."""
    words = draft[ref]
    index = next(index for index, word in enumerate(words) if old in word)
    words[index : index + 1] = [words[index].replace(old, new)] if new else []
