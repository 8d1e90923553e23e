"""Paratext's TermRenderings.xml, with the term list and the versification beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from onoma import scripture
from onoma.core.problems import Problem
from onoma.core.text import fold
from onoma.scripture.references import format_reference, from_verse_id
from onoma.table.file import File
from onoma.table.glossaries.paratext_terms import Lemmas, Term, read_terms
from onoma.table.layers import free_id, plainest
from onoma.table.names_table import form_fault
from onoma.table.paratext_settings import ParatextSettings, read_settings
from onoma.table.table import Decision, Layer, tidy
from onoma.table.xml_nodes import line_of

ROOT = "TermRenderingsList"
_MAX_CHAPTERS = 151


class Rendered(NamedTuple):
    """One TermRendering."""

    element: Element
    term: Term
    concepts: Sequence[str]
    # The approved patterns, the best first.
    patterns: tuple[str, ...]
    denials: tuple[str, ...]


class Renderings:
    """A TermRenderings.xml, with each term joined to the bundled names that it renders."""

    def __init__(self, root: Element, file: File) -> None:
        self._file = file
        self._path = file.path
        self._catalogue = scripture.catalogue()
        settings = file.companion("Settings.xml")
        self._settings = read_settings(settings) if settings else ParatextSettings()
        self._numbering: dict[int, list[str]] = {}
        self._faults: list[Problem] = []
        listed = file.companion(self._settings.terms)
        terms = read_terms(listed) if listed else {}
        self._lemmas = Lemmas(self._catalogue)
        self.entries: list[Rendered] = []
        for element in root.iter("TermRendering"):
            term = terms.pop(name := tidy(element.get("Id", "")), Term(name))
            patterns = tuple(self._patterns(element))
            concepts = self._lemmas.join(term, plainest(patterns) or "")
            self.entries.append(Rendered(element, term, concepts, patterns, _denials(element)))
        # A namesake that nobody has rendered yet must not take another's rendering.
        self._unrendered = {
            concept
            for term in (*terms.values(), *(entry.term for entry in self.entries if not entry.patterns))
            if term.verses and term.is_namesake
            for concept in self._lemmas.join(term)
        }

    def layer(self) -> Layer:
        groups: dict[str, list[Rendered]] = {}
        others = []
        for entry in self.entries:
            if entry.patterns or entry.denials:
                for concept in entry.concepts:
                    groups.setdefault(concept, []).append(entry)
                if not entry.concepts:
                    others.append(entry)
        decisions = [d for concept, group in groups.items() for d in self._name(concept, group)]
        notices = list(self._faults)
        taken = {decision.id for decision in decisions}
        for entry in others:
            if entry.patterns and (verses := self._references(entry.term.verses)):
                name = free_id(fold(entry.term.gloss or entry.term.id).replace(" ", "-")[:50], taken)
                kind = None if entry.term.category == "PN" else "term"
                decisions.append(
                    replace(self._decision(name, [entry], entry.patterns), verses=verses, kind=kind)
                )
            elif entry.patterns:
                message = f'the term "{entry.term.id}" ({entry.patterns[0]}) is no bundled name'
                notices.append(Problem(message, self._path, line_of(entry.element)))
        return Layer(tuple(decisions), notices=tuple(notices))

    def _name(self, concept: str, group: Sequence[Rendered]) -> Iterator[Decision]:
        """The decision on a bundled name, and on each namesake that the term list tells apart."""
        rendered = [entry for entry in group if entry.patterns]
        alike = len({entry.patterns for entry in rendered}) == 1 and concept not in self._unrendered
        if alike and (len(rendered) > 1 or not rendered[0].term.is_namesake):
            scoped = []
        else:
            scoped = [entry for entry in rendered if entry.term.verses]
        shared = Counter(verse for entry in scoped for verse in entry.term.verses)
        general = [entry for entry in rendered if entry not in scoped]
        # Where two namesakes meet in a verse, the bundled id stands for both.
        accepted = rendered if max(shared.values(), default=1) > 1 else general
        best = [entry.patterns for entry in general]
        decision = self._decision(concept, group, _patterns_of(accepted), self._rendering(concept, best))
        if decision != Decision(concept):
            yield decision
        for number, entry in enumerate(scoped, 1):
            if verses := self._references(verse for verse in entry.term.verses if shared[verse] == 1):
                rendering = self._rendering(concept, [entry.patterns])
                namesake = self._decision(f"{concept}-{number}", [entry], entry.patterns, rendering)
                yield replace(namesake, of=concept, verses=verses, dismiss=())

    def _rendering(self, concept: str, choices: Sequence[Sequence[str]]) -> str:
        """The form that most namesakes put first. Paratext ignores case, so many teams type none."""
        counts = Counter(filter(None, map(plainest, choices)))
        form = max(
            counts, key=lambda form: (counts[form], self._lemmas.sounds_like(concept, form)), default=""
        )
        is_proper = form.islower() and self._catalogue[concept].kind != "group"
        return form[0].title() + form[1:] if is_proper else form

    def _decision(
        self, concept: str, group: Sequence[Rendered], patterns: Sequence[str], rendering: str | None = None
    ) -> Decision:
        rendering = plainest(patterns) if rendering is None else rendering or None
        return Decision(
            concept,
            rendering,
            accept=tuple(pattern for pattern in patterns if pattern != rendering),
            dismiss=tuple(dict.fromkeys(denial for entry in group for denial in entry.denials)),
            path=self._path,
            line=line_of(group[0].element),
        )

    def _patterns(self, element: Element) -> Iterator[str]:
        if element.get("Guess", "").strip().lower() == "true":
            return
        text = _without_comments(element.findtext("Renderings", ""))
        for pattern in dict.fromkeys(filter(None, map(tidy, re.split(r"\|\||\n", text)))):
            if fault := form_fault(pattern):
                self._faults.append(Problem(fault, self._path, line_of(element)))
            else:
                yield pattern

    def _references(self, originals: Iterable[int]) -> tuple[str, ...]:
        """Verses of the Original, as the project numbers them."""
        wanted = list(originals)
        if wanted and not self._numbering:
            self._numbering = self._read_numbering()
        return tuple(dict.fromkeys(ref for verse in wanted for ref in self._numbering.get(verse, ())))

    def _read_numbering(self) -> dict[int, list[str]]:
        custom = self._file.companion("custom.vrs")
        text = custom.text() if custom else ""
        scheme = scripture.load_versification(self._settings.versification, text, custom and custom.path)
        numbering: dict[int, list[str]] = {}
        for book in (*scripture.books.HEBREW_BIBLE, *scripture.books.NEW_TESTAMENT):
            for chapter in range(1, _MAX_CHAPTERS + 1):
                for verse, originals in enumerate(scheme.layout(book, chapter)):
                    for original in originals:
                        numbering.setdefault(original, []).append(f"{book} {chapter}:{verse}")
        return numbering


def _patterns_of(group: Iterable[Rendered]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pattern for entry in group for pattern in entry.patterns))


def _denials(element: Element) -> tuple[str, ...]:
    numbers = ((denial.text or "").strip() for denial in element.iterfind("Denials/Denial"))
    verses = (from_verse_id(int(number)) for number in numbers if number.isdecimal() and len(number) < 12)
    return tuple(format_reference(verse) for verse in verses if verse)


def _without_comments(text: str) -> str:
    """Comments stand in parentheses, and may nest. One that is never closed ends with its rendering."""
    kept: list[str] = []
    opened: list[int] = []
    for part in re.split(r"([()])", text):
        if part == ")" and opened:
            del kept[opened.pop() :]
        elif part != ")":
            opened += [len(kept)] if part == "(" else []
            kept.append(part)
    return re.sub(r"\([^|\n]*", "", "".join(kept))
