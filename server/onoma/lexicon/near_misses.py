"""The names of which a word may be a slip, where no source says which name to expect."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from rapidfuzz.distance import OSA

from onoma.core.memo import Memo, OwnMemo
from onoma.core.model import THRESHOLD
from onoma.core.text import is_unspaced
from onoma.core.tokens import LOWER, is_small, key_of
from onoma.lexicon.forms.variation import Relation, bare
from onoma.lexicon.judging import Rendering, nearest
from onoma.lexicon.renderings import Renderings

# A shorter name is one letter away from too many words, all the more where it has no capital.
_SHORTEST, _SHORTEST_WITHOUT_CASE = 4, 5
# From this length, hardly any other word is one letter away.
_UNMISTAKABLE = 8
# So many verses make a name one that may come up anywhere.
_KNOWN, _WELL_KNOWN = 3, 10
# Names are filed under so many of their first letters, with each of them left out in turn.
_FILED = 5
_LONGEST_PREFIX = 4
_FORMS = 3


class _Name(NamedTuple):
    concept: str
    letters: str


class NearMisses:
    def __init__(self, renderings: Renderings) -> None:
        self._renderings = renderings
        self._filed = OwnMemo(self._file)
        # By the key of a word that the verses do not account for, the names that begin much as it does.
        self.alike = OwnMemo(self._find_alike)

    def concept(self, key: str, at_hand: Container[str], in_book: Container[str]) -> str | None:
        """What an unknown word misspells. The further off a name is, the less may the likeness be chance."""
        if not (alike := self.alike[key]):
            return None
        renderings, word = self._renderings, Rendering.of(key)

        def is_likely(name: _Name) -> bool:
            uses, has_capital = renderings.coverage(name.concept)[0], key[0] != LOWER
            is_known = uses >= _WELL_KNOWN or renderings.is_decided(name.concept)
            return name.concept in at_hand or (
                word.letters[0] == name.letters[0]
                and (
                    (has_capital and (is_known or name.concept in in_book))
                    or (len(name.letters) >= _UNMISTAKABLE and (uses >= _KNOWN or name.concept in in_book))
                )
            )

        relations = Memo[str, Relation](lambda each: self._relation(each, word))
        likely = {name.concept for name in alike if is_likely(name)}
        expected = (each for each in likely if each in at_hand and relations[each].is_grammar)
        slips = [each for each in expected if self._has_odd_end(each, word)]
        if not slips:
            slips = [each for each in likely if self._is_slip(each, word, relations[each])]
            if not slips or any(relations[name.concept].is_grammar for name in alike):
                return None
        if renderings.grammar.common_kin(word.letters, renderings.lexicon.ordinary):
            return None
        return min(slips, key=lambda each: (each not in at_hand, -renderings.coverage(each)[0], each))

    def _relation(self, concept: str, word: Rendering) -> Relation:
        return nearest(self._renderings.grammar, word, self._renderings.right_forms(concept))[0]

    def _has_odd_end(self, concept: str, word: Rendering) -> bool:
        """Where names seldom change their ends, the model judges one letter that could pass for an affix."""
        renderings = self._renderings
        forms = () if renderings.survey.edges.ends_change else renderings.right_forms(concept)[:_FORMS]
        is_near = any(OSA.distance(word.letters, form.letters) == 1 for form in forms)
        return is_near and renderings.doubt(concept, word.key).probability >= THRESHOLD

    def _is_slip(self, concept: str, word: Rendering, relation: Relation) -> bool:
        """One change, to a form of the name or under its affixes."""
        if relation is not Relation.GARBLED:
            return relation is Relation.SLIP
        grammar, forms = self._renderings.grammar, self._renderings.right_forms(concept)[:_FORMS]
        return any(grammar.is_slip_under_affixes(form.letters, word.letters) for form in forms)

    def _find_alike(self, key: str) -> set[_Name]:
        lexicon, grammar = self._renderings.lexicon, self._renderings.grammar
        if key in lexicon.ordinary or is_small(key) or LOWER + key[1:] in lexicon.ordinary:
            return set()
        if key in lexicon.forms or len(letters := bare(key)) < _SHORTEST:
            return set()
        filed = self._filed[key[0] != LOWER]
        stems = (letters[at:] for at in range(_LONGEST_PREFIX + 1) if grammar.is_prefix(letters[:at]))
        return {
            name
            for stem in stems
            for name in {name for label in _labels(stem) for name in filed.get(label, ())}
            if _begins_like(stem, name.letters)
        }

    def _file(self, has_capital: bool) -> dict[str, list[_Name]]:
        """Each name's commonest form, and the chosen ones."""
        usual: dict[str, tuple[int, str]] = {}
        for key, form in self._renderings.lexicon.forms.items():
            for concept, use in form.uses.items():
                if use.is_sure and (key[0] != LOWER) == has_capital:
                    usual[concept] = max(usual.get(concept, (0, "")), (use.times, key))
        forms = [(key, concept) for concept, (_, key) in usual.items()]
        decisions = self._renderings.table.decisions.values()
        forms += [(key_of(each.rendering), each.id) for each in decisions if each.rendering]
        filed, shortest = defaultdict(list), _SHORTEST if has_capital else _SHORTEST_WITHOUT_CASE
        for key, concept in forms:
            is_name = self._renderings.concept(concept).kind not in ("title", "term")
            name = _Name(concept, bare(key))
            if is_name and len(name.letters) >= shortest and not is_unspaced(name.letters):
                for label in _labels(name.letters) if (key[0] != LOWER) == has_capital else ():
                    filed[label].append(name)
        return filed


def _labels(letters: str) -> list[str]:
    head = letters[:_FILED]
    return [head, *[head[:at] + head[at + 1 :] for at in range(len(head))]]


def _begins_like(word: str, name: str) -> bool:
    """But for one slip, and the last letter, which an ending may replace."""
    stem, size = name[:-1], len(name) - 1
    return min(map(OSA.distance, (stem,) * 3, (word[:size], word[: size + 1], word[: size - 1]))) < 2
