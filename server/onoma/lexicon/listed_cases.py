"""What the grammar listed for a language says of a word, where a text is too short to show its own."""

from collections.abc import Sequence
from functools import lru_cache

from onoma.core.model import Concept
from onoma.core.text import is_hangul
from onoma.core.tokens import key_of, letters_of
from onoma.lexicon.concepts import Concepts
from onoma.lexicon.forms.listed import affixed, dictionary_forms, without_clitics, without_sure_particle
from onoma.lexicon.forms.sounds import likeness, loses_a_sound
from onoma.lexicon.forms.variation import Grammar, Relation, bare, bare_lines
from onoma.lexicon.judging import Judgement, Rendering, case_allows, nearest

# A word that is less like the name translates it, and its first letter may be its own.
_SPELLED_OUT = 0.65


@lru_cache(maxsize=1 << 14)
def listed_stems(key: str, language: str | None) -> frozenset[str]:
    """The bare letters of the words that this one may inflect."""
    return frozenset(map(bare_lines, dictionary_forms(letters_of(key), language)))


def decided_stem(concepts: Concepts, key: str) -> str:
    """Of the table's right forms, the longest that a word may inflect or begins with. Else empty."""
    letters, stems = bare(key), sorted(listed_stems(key, concepts.table.language))
    beginnings = (letters[:end] for end in range(len(letters)))
    return max(filter(concepts.decided_as, (*stems, *beginnings)), key=len, default="")


def listed_base(word: Rendering, forms: Sequence[Rendering], language: str | None) -> Rendering | None:
    """The table's form of which the word is a case."""
    stems = listed_stems(word.key, language)
    listed = (each for each in forms if each.decided and each.letters in stems)
    return next((each for each in listed if case_allows(each, word)), None)


def nearest_or_listed(
    grammar: Grammar, word: Rendering, forms: Sequence[Rendering], language: str | None
) -> tuple[Relation, Rendering | None]:
    relation, model = nearest(grammar, word, forms)
    if (
        relation > Relation.INFLECTED
        and not grammar.is_learned
        and (base := listed_base(word, forms, language))
    ):
        return Relation.INFLECTED, base
    return relation, model


def bare_name(concept: Concept, usual: Rendering, forms: Sequence[Rendering]) -> str:
    """Without the small words that a script joins to it, though the draft may never have it so."""
    if is_hangul(usual.text[-1]):
        return _without_particle(usual, forms)
    return _without_prefixes(concept, usual.text)


def is_same_name(concept: Concept, word: str, form: str) -> bool:
    """Whether a word is a form of the name with other small words joined to it, as they go on any name."""
    if is_hangul(word[-1]):
        # A particle that does not suit the name's last sound is a slip.
        stems = [
            each for each in dictionary_forms(word, None) if affixed("", each, word[len(each) :]) == word
        ]
    elif not (stems := list(without_clitics(word))) and not any(without_clitics(form)):
        return False
    name = without_sure_particle(form) if is_hangul(form[-1]) else _without_prefixes(concept, form)
    return key_of(name) in map(key_of, (word, *stems))


def _without_prefixes(concept: Concept, name: str) -> str:
    for shorter in without_clitics(name) if likeness(concept, name) >= _SPELLED_OUT else ():
        if loses_a_sound(concept, name, shorter):
            break
        name = shorter
    return name


def _without_particle(usual: Rendering, forms: Sequence[Rendering]) -> str:
    """What a Korean name's other forms share with the usual one is the name."""
    others = [each for each in forms if each.key != usual.key]
    for stem in sorted(dictionary_forms(usual.text, None), key=len):
        letters = bare(key_of(stem))
        sharing = [
            each
            for each in others
            if each.letters == letters or letters in listed_stems(each.key, None)
            if not each.letters.startswith(usual.letters)
        ]
        if 2 * len(sharing) > len(others):
            return stem
    return without_sure_particle(usual.text)


def inflects_another_name(
    concepts: Concepts, concept: str, word: Rendering, judgement: Judgement | None
) -> bool:
    """Indonesia with an ending is not India. But "Danel" is a slip for Daniel, and no case of Dan."""
    other = decided_stem(concepts, word.key)
    is_like = judgement is not None and judgement.relation is not Relation.UNRELATED
    if is_like and any(len(bare(key_of(form))) > len(other) for form in concepts.chosen_forms(concept)):
        return False
    return concepts.hides(concepts.decided_as(other), (concept,))
