"""What a draft does at the edges of its names: whether it inflects them, and which affixes are sure."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import fmean

from onoma.lexicon.forms.respelling import is_vowel
from onoma.lexicon.forms.variation import Grammar, bare
from onoma.lexicon.lexicon import Form

# A name that is used so often shows whether its ends change.
_OFTEN = 5
# Where names change an end in fewer of their uses, an odd letter there is spelling, and not grammar.
_SELDOM_FIRST, _SELDOM_LAST = 0.3, 0.2
# There, so many names must add one letter, or any affix, to their usual form.
_NAMES_FOR_A_LETTER, _NAMES_FOR_AN_AFFIX = 5, 3
# Among thousands of names, a few differ by any letter by chance.
_SHARE_FOR_A_LETTER = 0.008
_SHORTEST_STEM = 3


class Edges:
    """Stricter than the grammar that judges a word, since a fix may write these affixes."""

    def __init__(self, forms: Mapping[str, Form], grammar: Grammar) -> None:
        self._grammar = grammar
        names = defaultdict(list)
        for key, form in forms.items():
            concept, use = next(iter(form.uses.items()))
            names[concept].append((use.times, bare(key)))
        frequent = [its for its in names.values() if sum(times for times, _ in its) >= _OFTEN]

        def changes(end: int) -> float:
            return fmean([_changed_share(its, end) for its in frequent] or [0])

        self.starts_change, self.ends_change = changes(0) >= _SELDOM_FIRST, changes(-1) >= _SELDOM_LAST
        # What is only put in the place of other letters, as P is for F, is spelling.
        usual = ((max(its)[1], its) for its in names.values())
        cuts = [word.partition(plain) for plain, its in usual for _, word in its if plain]
        self._for_a_letter = max(_NAMES_FOR_AN_AFFIX, _SHARE_FOR_A_LETTER * len(names))
        self._before = Counter(before for before, plain, _ in cuts if plain)
        self._after = Counter(after for before, plain, after in cuts if plain and not before)

    def is_prefix(self, letters: str) -> bool:
        is_usual = len(letters) != 1 or self.starts_change or self._before[letters] >= self._for_a_letter
        return is_usual and self._grammar.is_prefix(letters)

    def is_ending(self, letters: str) -> bool:
        enough = max(_NAMES_FOR_A_LETTER, self._for_a_letter)
        is_usual = len(letters) != 1 or self.ends_change or self._after[letters] >= enough
        return is_usual and self._grammar.is_suffix(letters)

    def is_usual_ending(self, letters: str) -> bool:
        """Among thousands of names, a few have two spellings that differ in any last letter or two."""
        enough = _NAMES_FOR_AN_AFFIX if len(letters) > 2 else self._for_a_letter
        return bool(letters) and self._grammar.names_ending_in(letters) >= enough

    def declines(self, plain: str, word: str) -> bool:
        """Whether a word has an ending for the name's own, or after a lost vowel: Христос, Павел."""
        stem = plain[:-2]
        if len(stem) < _SHORTEST_STEM or not (word.startswith(stem) and self.ends_change):
            return False
        ending = word.removeprefix(stem)
        endings = {ending, ending.removeprefix(plain[-1]) if is_vowel(plain[-2]) else ending}
        return any(each and self.is_ending(each) for each in endings)

    def is_added(self, letters: str) -> bool:
        """An ending that comes after a whole name, as -us in the place of -os does not."""
        return (self.ends_change or self._after[letters] >= _NAMES_FOR_AN_AFFIX) and self.is_ending(letters)


def _changed_share(forms: list[tuple[int, str]], end: int) -> float:
    usual = max(forms)[1][end]
    return sum(times for times, word in forms if word[end] != usual) / sum(times for times, _ in forms)
