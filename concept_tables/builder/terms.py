"""Every content word of the Hebrew and Greek: its lemma, its English glosses and its verses."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from builder.english import WORD, Bible
from builder.kjv import Token
from builder.strongs import Entry
from builder.texts import Ref, Text, Word
from onoma.core.languages import published_function_words
from onoma.scripture import books
from onoma.scripture.references import verse_id

# English words are compared by so many first letters, which leaves their endings out.
_STEM = 5
# With fewer verses, or a lower Dice coefficient, a version has no usual word for a lemma.
_FEWEST_VERSES, _USUAL = 5, 0.3
# A gloss has at least this share of the uses of the commonest one.
_SHARE_OF_A_GLOSS = 0.15
_MOST_GLOSSES = 5
_ENDINGS = (
    ("ies", "y"),
    *((ending, e) for ending in ("s", "es", "ed", "eth", "est", "ing") for e in ("", "e")),
)
_GLUE = ("the", "a", "an", "of", "to", "and", "be", "in")
_PARTS = {"N": "noun", "V": "verb", "A": "adjective"}
_PLURAL = re.compile(r"^(?:Nc|A.).[pd][acd]$|^[NA]-.P")


class _Use(NamedTuple):
    ref: Ref
    # Among the verse's content words.
    rank: int
    word: Word


class _Version:
    """An English Bible, as a witness to the sense in which a verse has a lemma."""

    def __init__(self, bible: Bible) -> None:
        self._words: dict[Ref, set[str]] = {
            ref: set(WORD.findall(text.lower())) for ref, text in bible.items()
        }
        self._stems = {ref: set(map(_stem, words)) for ref, words in self._words.items()}
        self._counts = Counter((_is_greek(ref), stem) for ref, stems in self._stems.items() for stem in stems)

    def usual(self, refs: Collection[Ref]) -> str | None:
        """The stem that keeps best to these verses."""
        if len(refs) < _FEWEST_VERSES:
            return None
        here = Counter((_is_greek(ref), stem) for ref in refs for stem in self._stems.get(ref, ()))
        scores = ((2 * n / (len(refs) + self._counts[key]), key[1]) for key, n in here.items())
        dice, stem = max(scores, default=(0.0, ""))
        return stem if dice >= _USUAL else None

    def has(self, ref: Ref, stem: str) -> bool:
        return stem in self._stems.get(ref, ())

    def word(self, refs: Collection[Ref], stem: str) -> str:
        words = Counter(word for ref in refs for word in self._words.get(ref, ()) if _stem(word) == stem)
        return min((-count, word) for word, count in words.items())[1]


def tables(
    text: Text, kjv: dict[Ref, list[Token]], modern: Sequence[Bible], entries: dict[str, Entry]
) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    """The rows of terms.tsv and of term_verses.tsv."""
    uses: dict[str, list[_Use]] = defaultdict(list)
    for ref in sorted(text, key=lambda ref: verse_id(*ref)):
        content = (word for word in text[ref] if word.content and word.reading != "ketiv")
        for rank, word in enumerate(content):
            uses[word.id].append(_Use(ref, rank, word))
    tagged: dict[str, Counter[str]] = defaultdict(Counter)
    for token in (token for tokens in kjv.values() for token in tokens):
        for id in token.ids:
            tagged[id][token.text if token.is_name else token.text.lower()] += 1
    old = {ref: " ".join(token.text for token in tokens) for ref, tokens in kjv.items()}
    versions = [_Version(bible) for bible in (*modern, old)]

    terms: list[Sequence[str]] = [("id", "glosses", "part", "lemmas", "transliteration", "uses")]
    verses: list[Sequence[str]] = [("id", "uses")]
    for id in sorted(uses.keys() & entries.keys(), key=lambda id: (id[0] == "G", int(id[1:]))):
        entry, refs = entries[id], {use.word.kjv for use in uses[id]}
        usual = {version: stem for version in versions if (stem := version.usual(refs))}
        today = versions[0].word(refs, usual[versions[0]]) if versions[0] in usual else None
        lemmas = Counter(use.word.lemma for use in uses[id] if use.word.lemma)
        part = Counter(_PARTS.get(_parsing(use.word)[:1], "") for use in uses[id]).most_common(1)[0][0]
        spelled = dict.fromkeys((*(lemma for lemma, _ in lemmas.most_common(1)), entry.lemma))
        glosses = ",".join(_glosses(entry, tagged[id], today, [old.get(ref, "") for ref in sorted(refs)]))
        terms.append((id, glosses, part, ",".join(spelled), entry.transliteration, str(len(uses[id]))))
        verses.append((id, " ".join(_items(uses[id], usual))))
    return terms, verses


def _glosses(entry: Entry, tagged: Counter[str], today: str | None, verses: Sequence[str]) -> list[str]:
    """The King James Version's words, led by today's if Strong knows it for this lemma."""
    renderings = " ".join(re.sub(r"\(-[^)]*\)|[()]", "", entry.renderings).lower().split())
    known = WORD.findall(f"{renderings} {entry.definition.lower()}")

    def plain(word: str) -> str:
        bases = (word.removesuffix(ending) + e for ending, e in _ENDINGS if word.endswith(ending))
        return next(
            (base for base in (re.sub("(?<=..[^s])s$", "", word), word, *bases) if base in known), word
        )

    counts = Counter[str]()
    for word, count in tagged.items():
        counts[plain(word)] += count
    # A tag often covers the small words around a rendering too.
    small = published_function_words("en")
    ranked = [word for word, _ in counts.most_common() if word not in (_GLUE if word in known else small)]
    glosses = [word for word in ranked if counts[word] >= _SHARE_OF_A_GLOSS * counts[ranked[0]]]
    if today and plain(today) in renderings and plain(today) not in map(str.lower, glosses[:1]):
        glosses.insert(0, plain(today))
    # "High priest" is one word in Greek.
    if glosses and len(verses) >= _FEWEST_VERSES:
        text, head = " . ".join(verses).lower(), re.escape(glosses[0])
        pairs = Counter(re.findall(rf"(\w+) ({head})", text) + re.findall(rf"\b({head}) (\w+)", text))
        for pair, count in sorted(pairs.items()):
            if count >= _USUAL * len(verses) and all(word in known and word not in _GLUE for word in pair):
                glosses.insert(count < 2 * _USUAL * len(verses), " ".join(pair))
    others = (word for word in known if len(word) > 2 and word not in small)
    return list(dict.fromkeys(glosses))[:_MOST_GLOSSES] or [next(others, entry.transliteration)]


def _items(uses: Sequence[_Use], usual: dict[_Version, str]) -> Iterator[str]:
    last = 0
    for ref, rank, word in uses:
        # Where every version leaves its usual word, the sense is another: "week" for Sabbath.
        is_apart = len(usual) > 1 and not any(version.has(word.kjv, stem) for version, stem in usual.items())
        yield f"{verse_id(*ref) - last}@{rank}{'s' * bool(_PLURAL.search(_parsing(word)))}{'?' * is_apart}"
        last = verse_id(*ref)


def _parsing(word: Word) -> str:
    return next((part for part in word.parsing if part[:1] in _PARTS and not part.startswith("AD")), "")


def _stem(word: str) -> str:
    return re.sub("(?<=...)(?:e?s|e|ed|eth|ing)$", "", word)[:_STEM]


def _is_greek(ref: Ref) -> bool:
    return ref.book in books.NEW_TESTAMENT
