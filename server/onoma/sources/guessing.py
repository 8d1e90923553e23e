"""Guessing the names of a source text from its capitals, where no table lists them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import regex

from onoma.core.memo import Memo
from onoma.core.text import HYPHENS, fold
from onoma.lexicon.forms.affixes import Bases
from onoma.lexicon.forms.listed import ENGLISH, bases_in, languages_of, obliqueness
from onoma.sources.capitals import Reading, is_abbreviation, read

# The spellings of each guessed name by its id, the plainest first.
Guesses = dict[str, list[str]]

_HYPHEN = regex.compile(f"[{HYPHENS}]")

# A name has its capital in at least this share of the places where only a name would.
_CAPITALISED = 0.9
# A word belongs to a longer name if this share of its uses are in it.
_BOUND = 0.8
_LONGEST_NAME = 4

# German gives every noun a capital. Its names are the ones that do without an article, a number
# or an adjective before them, and that are not built like nouns or from them.
_BEFORE_GERMAN_NOUN = regex.compile(
    r"d(?:er|ie|as|en|em|es)|(?:[mdsk]?ein|ihr|unser|eur|dies|jed|all|viel|ander)(?:e[mnrs]?)?"
    r"|[aiu]m|[ai]ns|zu[mr]|vom|beim|pro|\d+|zwei|drei|vier|fünf|sechs|acht|neun|zehn"
    r"|.*(?:lich|isch|ig|al|iv|ell|end|bar|gross|neu|erst|letzt)e[mnrs]?"
)
_GERMAN_NOUN = regex.compile(r".{2,}(?:ung|heit|keit|schaft|tion|tät|nis|ismus)(?:en|se)?")
_GERMAN_NOUN_ENDINGS = ("e", "n", "en", "es", "ern", "innen")
_GERMAN_ARTICLES = 0.15


class _Word(NamedTuple):
    text: str
    key: str
    # Whether a capital here says anything: not at a sentence's start, nor in Title Case.
    telling: bool
    # The word that only a space parts it from.
    after: str


class _Evidence:
    """How the source writes each word, and each run of capitalised words."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.lower: Counter[str] = Counter()
        self.capital: Counter[str] = Counter()
        self.telling: Counter[str] = Counter()
        self.as_noun: Counter[str] = Counter()
        self.acronyms: Counter[str] = Counter()
        self.spellings: Counter[str] = Counter()
        # A repeated segment is no more evidence than one.
        readings = {text: read(text) for text in texts}
        self.runs = Counter(run for text, each in readings.items() for run in _capitalised_runs(text, each))
        is_before_a_noun = Memo(_BEFORE_GERMAN_NOUN.fullmatch)
        for run, uses in self.runs.items():
            for text, key, telling, after in run:
                self.capital[key] += uses
                self.spellings[text] += uses
                # The capital of "iPhone" is no accident anywhere.
                self.telling[key] += uses * (telling or text[0].islower())
                self.acronyms[key] += uses * text.isupper()
                self.as_noun[key] += uses * bool(is_before_a_noun[after])
        for word, uses in Counter(chain.from_iterable(each.words for each in readings.values())).items():
            if not word.marked:
                self.lower[word.key] += uses

    def is_name(self, key: str) -> bool:
        telling = self.telling[key]
        lower = sum(self.lower[word] for word in {key, key + "s", key.removesuffix("s")})
        if len(key) < 2 or (is_abbreviation(key) and not self.acronyms[key]):
            return False
        return telling > 0 and telling >= _CAPITALISED * (telling + lower)

    def is_german_name(self, key: str) -> bool:
        if self.acronyms[key] > self.capital[key] / 2:
            return True
        stems = {key, *(key.removesuffix(ending) for ending in _GERMAN_NOUN_ENDINGS)}
        heads = {stem[start:] for stem in stems for start in range(4, len(stem) - 3)}
        return (
            self.capital[key] > 1
            and not _GERMAN_NOUN.fullmatch(key)
            and not any(self.as_noun[word] > _GERMAN_ARTICLES * self.capital[word] for word in stems | heads)
        )


def guess_names(texts: Iterable[str]) -> Guesses:
    """The names in the segments of a source. Their order makes no difference."""
    evidence = _Evidence(texts)
    if not evidence.capital:
        return {}
    languages = languages_of(evidence.lower)
    german = "de" in languages
    names = {key for key in evidence.capital if evidence.is_name(key)}
    if german:
        names = set(filter(evidence.is_german_name, names))
    # An inflection of a name is a name, though it may only ever open a sentence.
    bases = bases_in(languages or ENGLISH, plurals=False)
    stems = {stem for key in names for stem in _stems(key, bases)}
    names.update(
        key
        for key in evidence.capital
        if not (
            evidence.lower[key] or (german and evidence.as_noun[key]) or stems.isdisjoint(_stems(key, bases))
        )
    )
    # Paris-Lyon is two names, and non-UK is one.
    names -= {
        fold(word)
        for word in evidence.spellings
        if len(parts := _HYPHEN.split(word)) > 1
        and all(part.islower() or fold(part) in names for part in parts)
    }
    phrases = _phrases(evidence, names, german)
    spellings = Counter({word: uses for word, uses in evidence.spellings.items() if fold(word) in names})
    for phrase, uses in phrases.items():
        spellings.subtract(dict.fromkeys(phrase.split(), uses))
    return _grouped(+spellings + phrases, bases)


def _capitalised_runs(text: str, reading: Reading) -> list[tuple[_Word, ...]]:
    """The words that have a capital, in runs that only spaces part. A hyphen makes one word: Jean-Luc."""
    runs: list[list[_Word]] = []
    last = -2
    for place in reading.capitals:
        word, start = place.word, place.start
        before = reading.words[place.number - 1] if place.number else None
        head, follows = text[:start], last == place.number - 1
        last = place.number
        if before and head[-1] in HYPHENS and word.text[0].isupper() and head.endswith(before.text, 0, -1):
            if not follows:
                runs.append([_Word(before.text, before.key, False, "")])
            first = runs[-1][-1]
            joined = unicodedata.normalize("NFC", first.text + head[-1] + word.text)
            runs[-1][-1] = first._replace(text=joined, key=fold(joined))
            continue
        after = before.key if before and head[-1].isspace() and head.rstrip().endswith(before.text) else ""
        if not (after and follows and word.text[0].istitle()):
            runs.append([])
        runs[-1].append(_Word(unicodedata.normalize("NFC", word.text), word.key, place.telling, after))
    return list(map(tuple, runs))


def _phrases(evidence: _Evidence, names: set[str], german: bool) -> Counter[str]:
    """The names of several words: each word is ordinary (White House) or seldom alone (Hong Kong)."""
    pairs: Counter[tuple[str, str]] = Counter()
    for run, uses in evidence.runs.items():
        for first, second in pairwise(run):
            pairs[first.key, second.key] += uses * first.telling

    def bound(first: _Word, second: _Word) -> bool:
        uses = pairs[first.key, second.key]
        return uses > 1 and all(
            uses >= _BOUND * evidence.telling[key]
            if key in names
            else evidence.lower[key] > 0 and len(key) > 1 and not german
            for key in (first.key, second.key)
        )

    phrases: Counter[str] = Counter()
    for run, uses in evidence.runs.items():
        for is_bound, group in groupby(pairwise(run), lambda pair: bound(*pair)):
            links = list(group)
            if is_bound and len(links) < _LONGEST_NAME:
                phrases[" ".join([links[0][0].text, *(second.text for _, second in links)])] += uses
    return phrases


def _stems(word: str, bases: Bases) -> list[str]:
    return sorted({word, *filter(word.startswith, bases(word))}, key=len, reverse=True)


def _grouped(spellings: Counter[str], bases: Bases) -> Guesses:
    """Bring the inflections of a name together under its plainest form."""
    by_key: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling)):
        by_key[fold(spelling)].append(spelling)

    guesses: Guesses = {}
    ids: dict[str, str] = {}
    for key in sorted(by_key, key=lambda key: (len(key), obliqueness(key), key)):
        *first, last = key.split()
        head = [_stems(word, bases)[-1] for word in first]
        own = [key] if by_key[key][0].isupper() else [" ".join([*head, stem]) for stem in _stems(last, bases)]
        id_ = next((ids[stem] for stem in own if stem in ids), None)
        if id_ is None:
            id_ = "-".join(by_key[key][0].lower().split())
            ids.update(dict.fromkeys(own, id_))
        guesses.setdefault(id_, []).extend(by_key[key])
    return dict(sorted(guesses.items()))
