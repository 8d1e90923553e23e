"""Every candidate finding in a Bible with known mistakes, with its clues and whether it is a mistake."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from evaluation.bible import passages_by_book
from evaluation.mistakes import PLANTED, REAL, Mistake, read_mistakes
from onoma import scripture
from onoma.core.model import Passage, SourceName
from onoma.core.tokens import key_of
from onoma.learn import learn
from onoma.lexicon.forms.sounds import ALIKE, likeness
from onoma.lexicon.lexicon import Lexicon
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.slips import SpellingClues
from onoma.link.linker import Linker
from onoma.rules import inserted_name, missing_name, wrong_name
from onoma.rules.inserted_name import InsertedClues
from onoma.rules.surroundings import Surroundings
from onoma.table.table import Table

# A project starts with one book or two, so the model also sees each of these with nothing else to learn from.
_ALONE = ("GEN", "RUT", "EST", "MRK", "ACT", "GAL", "PHM")


class Example(NamedTuple):
    text: str
    is_whole: bool
    ref: str
    concept: str
    # The word in question, and for a spelling its rival.
    words: tuple[str, ...]
    clues: NamedTuple
    # None where no mistake is known. That is not to say that the text is right.
    mistake: Mistake | None
    is_real: bool = False


@dataclass
class Draft:
    """A Bible, or one book of it, and what Onoma learns from that."""

    name: str
    is_whole: bool
    books: list[list[Passage]]
    lexicon: Lexicon
    mistakes: dict[str, list[Mistake]]
    real: frozenset[Mistake]

    def surroundings(self) -> Iterator[Surroundings]:
        linker = Linker(self.lexicon, Table(), scripture.catalogue())
        for passages in self.books:
            links = list(map(linker.link, passages))
            for index, its in enumerate(links):
                if its.mentions or its.absent:
                    yield Surroundings(linker, passages, links, index)

    def example(
        self,
        here: Surroundings,
        concept: str,
        words: tuple[str, ...],
        clues: NamedTuple,
        mistake: Mistake | None,
    ) -> Example:
        return Example(
            self.name, self.is_whole, here.segment.ref, concept, words, clues, mistake, mistake in self.real
        )


def drafts_in(folder: Path) -> Iterator[Draft]:
    real = read_mistakes(folder / REAL)
    mistakes = defaultdict(list)
    for mistake in (*read_mistakes(folder / PLANTED), *real):
        mistakes[mistake.ref].append(mistake)
    books = [book for book in passages_by_book(folder) if book]
    alone = [[book] for book in books if book[0].segment.ref[:3] in _ALONE]
    for chosen in (books, *alone):
        lexicon = learn([passage for book in chosen for passage in book], scripture.catalogue())
        # "amo.2" is another planting of "amo".
        yield Draft(folder.stem, chosen is books, chosen, lexicon, dict(mistakes), frozenset(real))


def spelling_examples(draft: Draft) -> Iterator[Example]:
    """One for each form of each name. A form is a mistake if it is one anywhere."""
    found: dict[tuple[str, str], tuple[Surroundings, Mention, Mistake | None]] = {}
    for here in draft.surroundings():
        for mention in here.links.mentions:
            form, mistake = (mention.concept, key_of(mention.text)), _on_word(draft, here, mention)
            if not mention.name and mention.verdict is not Verdict.MISSPELLED:
                continue
            if form not in found or (mistake and not found[form][2]):
                found[form] = here, mention, mistake
    for (concept, key), (here, mention, mistake) in found.items():
        compared = here.renderings.slips.compare(concept, key)
        # A right form that is also somewhere in another name's place is still a right form.
        if compared and (not mistake or _is_rare(compared.clues)):
            yield draft.example(here, concept, (mention.text, compared.rival), compared.clues, mistake)


def _is_rare(clues: SpellingClues) -> bool:
    return clues.uses <= 3 or clues.support_ratio > 20


def count_examples(draft: Draft) -> Iterator[Example]:
    """The names that are absent, and those that are added."""
    for here in draft.surroundings():
        for name in {name.concept: name for name in missing_name.absent_names(here)}.values():
            yield draft.example(
                here, name.concept, (), missing_name.clues(here, name), _of_name(draft, here, name)
            )
        for mention in here.surplus:
            if inserted_name.is_rightly_supplied(here, mention):
                continue
            clues = inserted_name.clues(here, mention)
            mistake = _on_word(draft, here, mention)
            # Outside a story, a name is supplied as a theme and stands for no pronoun.
            if mistake and mistake.kind == "participant" and not clues.story:
                continue
            yield draft.example(here, mention.concept, (mention.text,), clues, mistake)
            if mistake and not mistake.new:
                yield draft.example(here, mention.concept, (mention.text,), _repeated(clues, here), mistake)


def _repeated(clues: InsertedClues, here: Surroundings) -> InsertedClues:
    """The clues as they would be if the same name were also inserted a few times elsewhere."""
    strays = clues.strays + 1 + len(here.segment.text) % 4
    odd = clues.odd_uses + strays - clues.strays
    return clues._replace(
        strays=strays,
        stray_share=strays / (strays + clues.uses + 1),
        odd_uses=odd,
        odd_share=odd / (odd + clues.uses + 1),
        sure=clues.sure and strays < 2 + clues.uses / 10,
    )


def swap_examples(draft: Draft) -> Iterator[Example]:
    for here in draft.surroundings():
        for name, mention, clues in wrong_name.swaps(here):
            mistake = _on_word(draft, here, mention)
            is_swap = mistake is not None and mistake == _of_name(draft, here, name)
            if mistake and clues.optional:
                is_swap = is_swap and _fit(here, name.concept, mistake.new) >= ALIKE
            yield draft.example(here, name.concept, (mention.text,), clues, mistake if is_swap else None)


def _on_word(draft: Draft, here: Surroundings, mention: Mention) -> Mistake | None:
    word = _plain(mention.text)
    for mistake in draft.mistakes.get(here.segment.ref, ()):
        old, new = _plain(mistake.old), _plain(mistake.new)
        is_part = word in old and (word not in new or word == old)
        if old and (is_part or (old in word and new not in word)):
            return mistake
    return None


def _of_name(draft: Draft, here: Surroundings, name: SourceName) -> Mistake | None:
    """The mistake that took this name out: of the absent names, it is most like the right word."""
    for mistake in draft.mistakes.get(here.segment.ref, ()):
        is_linked = any(_on_word(draft, here, mention) == mistake for mention in here.linked)
        names = (*here.links.absent, name)
        if mistake.new and not is_linked and _likeliest(here, names, mistake.new) == name.concept:
            return mistake
    return None


def _likeliest(here: Surroundings, names: Sequence[SourceName], word: str) -> str:
    return max((name.concept for name in names), key=lambda concept: _fit(here, concept, word))


def _fit(here: Surroundings, concept: str, word: str) -> float:
    forms = (form.text for form in here.renderings.right_forms(concept)[:3])
    known = here.renderings.concept(concept)
    return likeness(known._replace(spellings=(*known.spellings, *forms)), word)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u200c", "").replace("\u200d", "")
