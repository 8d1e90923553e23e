"""The names in a source text: those of the table, then those guessed from its capitals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, partial
from itertools import chain

import regex

from onoma.core.languages import published_function_words
from onoma.core.memo import Memo, OwnMemo
from onoma.core.model import Catalogue, Concept, Role, SourceName
from onoma.core.segments import Segment, Span
from onoma.core.text import fold, is_unspaced, words
from onoma.core.tokens import letters_of
from onoma.lexicon.forms.affixes import Bases
from onoma.lexicon.forms.listed import ANY_LANGUAGE, ENGLISH, UNINFLECTED, bases_in, languages_of
from onoma.link.matcher import Match, Matcher
from onoma.sources.entries import in_any_case, is_incidental, kindred_forms
from onoma.table.table import Decision, Table

# Peters is not the plural of Peter, as folders is of folder.
_KINDS_WITHOUT_PLURAL = ("person", "place", "deity")
# Guesses that begin alike for this long, and differ little after it, share a root (Iran, Iranian).
_SHORTEST_ROOT = 4
_LONGEST_DERIVATION = 4
# More concepts than this with one spelling or root are related by chance.
_LARGEST_FAMILY = 12
_SHORTEST_STEM = 3
_SHORT_WORD = 4
_OPENING_WORD = regex.compile(r"(?<=(?:^|[.!?:…]\S*\s|[\"“„«])[^\w]{0,4})\w+,? \w")
_CYRILLIC_WORD = regex.compile(r"\p{Cyrillic}+")
_FOLDED_WORDS = Memo[str, list[str]](lambda chunk: list(map(fold, words(chunk))))


class NameFinder:
    """Finds source names by the table's `source` forms and by guesses (forms by concept id)."""

    def __init__(
        self, table: Table, guesses: Mapping[str, Sequence[str]] | None = None, language: str | None = None
    ) -> None:
        self._table = table
        self._decisions = table.decisions
        self._is_listed = any(decision.source for decision in self._decisions.values())
        self._guesses = guesses or {}
        self._language = language
        self._table_forms_with = OwnMemo(self._with_bases)

    def names(self, segment: Segment) -> tuple[SourceName, ...]:
        """The names in a segment of the source, in order."""
        text = segment.text
        names = []
        taken: set[int] = set()
        for role, find in self._searches(taken):
            for start, end, _, readings, _, _ in find(text):
                concept, form = next(iter(readings.items()))
                if taken.isdisjoint(range(start, end)):
                    taken.update(range(start, end))
                    span = Span(start, end)
                    asked = role if role is Role.TITLE else self._role(text, span, concept, form)
                    names.append(SourceName(concept, start / len(text), asked, text[start:end], span))
        return tuple(sorted(names, key=lambda name: name.position))

    @cached_property
    def catalogue(self) -> Catalogue:
        """A concept for each id that `names` can give."""
        decided = {id_: decision.source for id_, decision in self._decisions.items() if decision.source}
        guessed = {id_: forms for id_, forms in self._open_guesses.items() if id_ not in decided}
        related = _relations([*_homographs(decided), *_sharing_a_root(guessed)])
        own = self._table.own_concepts({})
        concepts = {id_: own[id_] for id_ in decided}
        for id_, (name, *spellings) in guessed.items():
            kind = self._decisions[id_].kind if id_ in self._decisions else None
            concepts[id_] = Concept(id_, name, kind or "", spellings=tuple(spellings))
        return {id_: each._replace(related=tuple(sorted(related[id_]))) for id_, each in concepts.items()}

    def differences(self, other: "NameFinder") -> Callable[[str], bool] | None:
        """Whether a chunk of text may make the two find other names. None if any may."""
        changed = self._table.differences(other._table)
        is_alike = (self._guesses, self._language) == (other._guesses, other._language)
        if not (is_alike and self._table.has_order_of(other._table, changed)):
            return None
        ours, its = self._open_guesses, other._open_guesses
        changed.update(id_ for id_ in ours.keys() | its.keys() if ours.get(id_) != its.get(id_))
        forms = _matcher(
            (form, id_) for each in (self, other) for id_ in changed for form in each._forms(id_)
        )
        return forms.with_bases(bases_in(ANY_LANGUAGE, plurals=True)).has_a_word_in

    def _forms(self, id_: str) -> Iterator[str]:
        """All by which any of the searches may find it."""
        if decision := self._decisions.get(id_):
            yield from chain(decision.source, kindred_forms(decision), _stems(decision))
        if guesses := self._open_guesses.get(id_):
            yield from chain(guesses, _echoes(fold(guesses[0])))

    def _searches(self, taken: Set[int]) -> Iterator[tuple[Role, Callable[[str], list[Match[str]]]]]:
        """Those that have something to look for. An earlier one wins a word."""
        if self._is_listed:
            yield Role.REQUIRED, self._in_table
        if self._guesses:
            yield Role.REQUIRED, self._guessed_forms.find
        if self._is_listed:
            yield Role.TITLE, partial(self._unknown_inflections, taken)
            yield Role.TITLE, self._kindred_forms.find
        if self._guesses:
            # A translation may well put "Serbia" for "сербский", or "Navy" for "navy".
            yield Role.TITLE, self._guessed_echoes.find

    @cached_property
    def _table_forms(self) -> Matcher[str]:
        return _matcher(
            (form, id_)
            for id_, decision in self._decisions.items()
            for form in (*decision.source, *(in_any_case(decision) if self._is_term(decision) else ()))
        )

    def _with_bases(self, bases: Bases) -> Matcher[str]:
        return self._table_forms.with_bases(bases)

    def _is_term(self, decision: Decision) -> bool:
        """By its kind, by a rendering without a capital, or by how the source uses it."""
        if decision.kind or not decision.source:
            return decision.kind == "term"
        is_guessed = decision.source[0].lower() in self._guesses.get(decision.id, ())
        return (decision.rendering or "").islower() or (
            is_guessed and decision.rendering not in decision.source
        )

    @cached_property
    def _kindred_forms(self) -> Matcher[str]:
        forms = _matcher((form, id_) for id_, each in self._decisions.items() for form in kindred_forms(each))
        return forms.with_bases(bases_in(ENGLISH, plurals=True))

    @cached_property
    def _open_guesses(self) -> dict[str, list[str]]:
        """The guesses, each under the id of the table's entry for it if there is one."""
        guesses: dict[str, list[str]] = {}
        for id_, forms in self._guesses.items():
            entries = [
                next(iter(found.readings))
                for form in forms
                for found in self._table_forms.find(form)
                if found.end - found.start == len(form)
            ]
            guesses.setdefault(entries[0] if entries else id_, []).extend(forms)
        return guesses

    @cached_property
    def _guessed_forms(self) -> Matcher[str]:
        return _matcher((form, id_) for id_, forms in self._open_guesses.items() for form in forms)

    @cached_property
    def _guessed_echoes(self) -> Matcher[str]:
        echoes = _matcher(
            (echo, id_)
            for id_, forms in self._open_guesses.items()
            if not forms[0].isupper() and not (id_ in self._decisions and self._decisions[id_].source)
            for echo in _echoes(fold(forms[0]))
        )
        return echoes.with_bases(bases_in(ENGLISH, plurals=True))

    @cached_property
    def _table_stems(self) -> Matcher[str]:
        return _matcher((stem, id_) for id_, decision in self._decisions.items() for stem in _stems(decision))

    def _unknown_inflections(self, taken: Set[int], text: str) -> list[Match[str]]:
        """Words that begin like a name. No list of affixes is complete, so they excuse its rendering."""
        found = [each for each in self._table_stems.find(text) if each.start not in taken]
        return [] if not found or self._languages(text) & UNINFLECTED else found

    def _languages(self, text: str) -> frozenset[str]:
        return languages_of(chain.from_iterable(map(_FOLDED_WORDS.__getitem__, text.split())), self._language)

    def _role(self, text: str, span: Span, concept: str, form: str) -> Role:
        if concept in self._decisions and is_incidental(text, span, form):
            return Role.TITLE
        return Role.OPTIONAL if self._may_be_a_common_word(text, span, form) else Role.REQUIRED

    def _may_be_a_common_word(self, text: str, span: Span, form: str) -> bool:
        """A function word has its capital at the start of a sentence anyway: "On Monday", "So he left"."""
        word = text[span.start : span.end]
        if not (len(word) <= _SHORT_WORD and form.istitle() and _OPENING_WORD.match(text, span.start)):
            return False
        return any(fold(word) in published_function_words(language) for language in self._languages(text))

    def _in_table(self, text: str) -> list[Match[str]]:
        found = self._table_forms_with[bases_in(ANY_LANGUAGE, plurals=True)].find(text)
        if all(letters_of(each.key) == fold(next(iter(each.readings.values()))) for each in found):
            return found
        # Only now is it worth telling which language's affixes apply.
        languages = self._languages(text)
        singular = {
            each[:2] for each in self._table_forms_with[bases_in(languages, plurals=False)].find(text)
        }
        return [
            each
            for each in self._table_forms_with[bases_in(languages, plurals=True)].find(text)
            if each[:2] in singular
            or self._decisions[next(iter(each.readings))].kind not in _KINDS_WITHOUT_PLURAL
            if languages or not _is_english_derivation(each)
        ]


def _is_english_derivation(match: Match[str]) -> bool:
    """With no word to tell the language by, "Romanian" and "original" are not Finnish or Estonian cases."""
    word = letters_of(match.key)
    return word.endswith(("an", "al", "ese", "ion")) and word != fold(next(iter(match.readings.values())))


def _matcher(forms: Iterable[tuple[str, str]]) -> Matcher[str]:
    """A match tells which of each concept's forms it is."""
    return Matcher((form, id_, form) for form, id_ in forms)


def _stems(decision: Decision) -> Iterator[str]:
    for form in decision.source:
        if len(form) >= _SHORTEST_STEM and not (form.islower() or is_unspaced(form) or " " in form):
            yield form[: max(_SHORTEST_STEM, len(form) - 2)] + "*"


def _echoes(name: str) -> Iterator[str]:
    """Forms for a folded name in lower case, and for its Slavic adjectives, which have no capital."""
    yield name
    if _CYRILLIC_WORD.fullmatch(name) and len(name) >= _SHORTEST_ROOT:
        root = name[: max(_SHORTEST_ROOT, len(name) - 3)]
        yield from (f"*{root}*ск*", f"*{root}*ськ*")


def _homographs(forms_by_id: Mapping[str, Sequence[str]]) -> Iterable[set[str]]:
    ids = defaultdict(set)
    for id_, forms in forms_by_id.items():
        for form in forms:
            ids[form].add(id_)
    return ids.values()


def _sharing_a_root(forms_by_id: Mapping[str, Sequence[str]]) -> Iterator[set[str]]:
    ids = defaultdict(set)
    for id_, forms in forms_by_id.items():
        name = fold(forms[0])
        for end in range(max(_SHORTEST_ROOT, len(name) - _LONGEST_DERIVATION), len(name) + 1):
            ids[name[:end]].add((len(name) - end, id_))
    for root, family in ids.items():
        if min(family)[0] <= (len(root) > _SHORTEST_ROOT):
            yield {id_ for _, id_ in family}


def _relations(families: Iterable[set[str]]) -> dict[str, set[str]]:
    related: dict[str, set[str]] = defaultdict(set)
    for family in families:
        if 1 < len(family) <= _LARGEST_FAMILY:
            for id_ in family:
                related[id_] |= family - {id_}
    return related
