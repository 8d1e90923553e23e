"""Guessing a source's names from its translation, where its own capitals are none or say nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onoma.sources.capitals import WORDS, Word, likeness, read
from onoma.sources.guessing import Guesses
from onoma.sources.usage import Usage

# Spelling alone makes two words one name from this likeness, if it has so many consonants.
_SURELY_ALIKE, _CONSONANTS = 0.78, 3
# A word is a name if the translation has that name in this share of its segments.
_OFTEN = 0.4
# A pair of letters belongs to the name if it is about as faithful to it as the best pair.
_AS_FAITHFUL = 0.8


def tells_more(usage: Usage) -> bool:
    """Whether the translation's capitals mark names, and the source's do not."""
    source, target = (side.cased and not side.nouns_have_capitals for side in (usage.source, usage.target))
    return target and not source


def guess_from_translation(pairs: Iterable[tuple[str, str]], usage: Usage) -> Guesses:
    """Each name of the translation points to the word that sounds like it, or that keeps it company."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    distinct = set(pairs)
    # For a word that only keeps it company, the sources in which it does. Rivals share theirs.
    company: dict[str, set[str]] = defaultdict(set)
    alike = set()
    for source, target in distinct:
        names = {
            word.text: word
            for word in read(target).words
            if word.capital and usage.target.is_name(word.stems[0])
        }
        words = read(source).words if names else []
        words = [word for word in words if word.capital or not usage.source.cased]
        for name in names.values():
            likest = max(words, key=lambda word: likeness(name, word), default=None)
            if likest and _sounds_alike(name, likest):
                alike.add(likest.text)
                votes[likest.text][name.key] += 1
                continue
            for form in set(_companions(name, words, usage)):
                company[form].add(source)
                votes[form][name.key] += 1
    forms: dict[str, list[str]] = defaultdict(list)
    for form in sorted(votes, key=lambda form: (-votes[form].total(), form)):
        word = WORDS[form]
        uses = usage.source.uses.get(word.key, 0) if word.roman else usage.source.stems.get(word.stems[0], 0)
        if (form in alike or len(company[form]) > 1) and votes[form].total() >= _OFTEN * uses:
            forms[min(votes[form], key=lambda key: (-votes[form][key], key))].append(form)
    return dict(sorted((each[0].lower(), each) for each in forms.values()))


def _sounds_alike(name: Word, word: Word) -> bool:
    return name.roman == word.roman or (
        len(name.sounds) >= _CONSONANTS and likeness(name, word) >= _SURELY_ALIKE
    )


def _companions(name: Word, words: Sequence[Word], usage: Usage) -> Iterator[str]:
    """The words, or the stretches of a script without spaces, that are the name's best partner."""
    stem = name.stems[0]
    partners = usage.target.partners.get(stem, {})
    best = next((its for its in partners if usage.source.named.get(its) == stem), None)

    def faithfulness(its: str) -> float:
        return partners.get(its, 0) / (usage.target.stems[stem] + usage.source.stems.get(its, 0))

    for word in words:
        if best is None or best not in word.stems:
            continue
        if word.roman:
            yield word.text
            continue
        start = end = word.stems.index(best)
        within = [faithfulness(its) >= _AS_FAITHFUL * faithfulness(best) for its in word.stems]
        while start and within[start - 1]:
            start -= 1
        while end + 1 < len(within) and within[end + 1]:
            end += 1
        yield word.key[start : end + 2]
