"""Changes to the Hebrew text's tagging that the index needs."""

import re
from collections import Counter

from builder import corrections
from builder.kjv import Token
from builder.texts import Ref, Text, Word
from onoma.core.model import DIVINE_NAME, Concept
from onoma.core.text import fold

_TETRAGRAMMATON = re.compile("[ובלכמהש]*יהוה")


def split_titles(text: Text, kjv: dict[Ref, list[Token]]) -> None:
    """Give each Psalm's title to verse 0 of the English, and of the Hebrew where it is part of verse 1."""
    for title in (ref for ref in kjv if ref.verse == 0):
        first, second, third = (text.get(title._replace(verse=verse), []) for verse in (1, 2, 3))
        opening = title._replace(verse=1)
        if third and third[0].kjv == opening:
            heading = first + second
        elif second[0].kjv == opening:
            heading = first
        else:
            length = _title_length(first, kjv[title], kjv[opening])
            heading = text[title] = first[:length]
            text[opening] = first[length:]
        for word in heading:
            word.kjv = title


def _title_length(words: list[Word], title: list[Token], verse: list[Token]) -> int:
    def shared(part: list[Word], tokens: list[Token]) -> int:
        return (Counter(word.id for word in part) & Counter(id for t in tokens for id in t.ids)).total()

    return max(range(1, len(words)), key=lambda n: shared(words[:n], title) + shared(words[n:], verse))


def mend_ids(text: Text, concepts: dict[str, Concept]) -> None:
    """Give the right id to names that carry the number of a common word, or of a phrase that they are in."""
    names = {id: concept for id, concept in concepts.items() if concept.kind != "title"}
    by_letters = {fold(concept.lemma): id for id, concept in reversed(names.items())}
    settled = {*corrections.DIVINE_NAMES, *corrections.COMMON_WORDS}
    for word in (word for words in text.values() for word in words if word.proper and word.id not in settled):
        letters = fold(word.text)
        if _TETRAGRAMMATON.fullmatch(letters):
            word.id, word.continued = DIVINE_NAME, False
        elif word.id not in concepts:
            # It may have a conjunction and a preposition before it.
            stems = (letters[cut:] for cut in range(3) if len(letters) - cut > 2)
            if name := next((by_letters[stem] for stem in stems if stem in by_letters), None):
                word.id, word.doubtful = name, True
