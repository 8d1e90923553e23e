"""Paratext's TermRenderings.xml, with the term list and the versification beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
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
_SEPARATOR = re.compile(r"\|\||\n")
_MAJOR_TERMS, _PROJECT_TERMS = "BiblicalTerms.xml", "ProjectBiblicalTerms.xml"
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
        # The list that the settings name lies with Paratext, unless the team has made or copied it here.
        lists = filter(
            None, map(file.companion, dict.fromkeys((_MAJOR_TERMS, self._settings.terms, _PROJECT_TERMS)))
        )
        # The listed terms that have no entry yet.
        self.unentered = terms = {id: term for each in lists for id, term in read_terms(each).items()}
        texts = (_without_comments(each.text or "") for each in root.iter("Renderings"))
        self.lemmas = Lemmas(self._catalogue, any(text != text.lower() for text in texts))
        # The ids that `layer` gives to the terms that are known only by their verses.
        self.own_ids: dict[Element, str] = {}
        self.entries: list[Rendered] = []
        for element in root.iter("TermRendering"):
            term = terms.pop(name := tidy(element.get("Id", "")), Term(name))
            patterns = tuple(self._patterns(element))
            denials = _denials(element)
            # A list's own verses tell the senses of a common word apart, as the bundled ones cannot.
            concepts = self.lemmas.join(term, plainest(patterns) or "") if patterns or denials else []
            if term.verses and not self._are_names(concepts):
                concepts = []
            self.entries.append(Rendered(element, term, concepts, patterns, denials))
        rendered = {entry.term.lemma for entry in self.entries if entry.patterns}
        # A namesake that nobody has rendered yet must not take another's rendering.
        self._unrendered = {
            concept
            for term in (*terms.values(), *(entry.term for entry in self.entries if not entry.patterns))
            if term.verses and term.is_namesake and term.lemma in rendered
            for concept in self.lemmas.join(term)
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
            if entry.patterns and (verses := self.references(entry.term.verses)):
                name = free_id(fold(entry.term.gloss or entry.term.id).replace(" ", "-")[:50], taken)
                self.own_ids[entry.element] = name
                kind = None if entry.term.category == "PN" else "term"
                decisions.append(
                    replace(self._decision(name, [entry], entry.patterns), verses=verses, kind=kind)
                )
            elif entry.patterns:
                message = f'the term "{entry.term.id}" ({entry.patterns[0]}) is no bundled name or word'
                notices.append(Problem(message, self._path, line_of(entry.element)))
        return Layer(tuple(decisions), notices=tuple(notices))

    def _name(self, concept: str, group: Sequence[Rendered]) -> Iterator[Decision]:
        """The decision on a bundled name, and on each namesake that the term list tells apart."""
        rendered = [entry for entry in group if entry.patterns]
        if not self._are_names([concept]):
            if rendered:
                # A stem such as `forgiv*` is no word for a fix to write, if the team has given one.
                patterns = _patterns_of(rendered)
                decision = self._decision(concept, group, patterns, plainest(sorted(patterns, key=_is_stem)))
                name = (rendered[0].term.gloss or rendered[0].term.lemma,) if "+" in concept else ()
                yield replace(decision, kind="term", source=name)
            return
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
            if verses := self.references(verse for verse in entry.term.verses if shared[verse] == 1):
                rendering = self._rendering(concept, [entry.patterns])
                namesake = self._decision(f"{concept}-{number}", [entry], entry.patterns, rendering)
                yield replace(namesake, of=concept, verses=verses, dismiss=())

    def _are_names(self, concepts: Sequence[str]) -> bool:
        return all(id in self._catalogue and self._catalogue[id].kind != "title" for id in concepts)

    def _rendering(self, concept: str, choices: Sequence[Sequence[str]]) -> str:
        """The form that most namesakes put first. Paratext ignores case, so many teams type none."""
        counts = Counter(filter(None, map(plainest, choices)))
        form = max(
            counts, key=lambda form: (counts[form], self.lemmas.sounds_like(concept, form)), default=""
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
        for pattern in spelled_out(element):
            if fault := form_fault(pattern):
                self._faults.append(Problem(fault, self._path, line_of(element)))
            else:
                yield pattern

    def references(self, originals: Iterable[int]) -> tuple[str, ...]:
        """Verses of the Original, as the project numbers them."""
        wanted = list(originals)
        if wanted and not self._numbering:
            self._numbering = self._read_numbering()
        return tuple(dict.fromkeys(ref for verse in wanted for ref in self._numbering.get(verse, ())))

    @cached_property
    def versification(self) -> scripture.Versification:
        custom = self._file.companion("custom.vrs")
        text = custom.text() if custom else ""
        return scripture.load_versification(self._settings.versification, text, custom and custom.path)

    def _read_numbering(self) -> dict[int, list[str]]:
        numbering: dict[int, list[str]] = {}
        for book in (*scripture.books.HEBREW_BIBLE, *scripture.books.NEW_TESTAMENT):
            for chapter in range(1, _MAX_CHAPTERS + 1):
                for verse, originals in enumerate(self.versification.layout(book, chapter)):
                    for original in originals:
                        numbering.setdefault(original, []).append(f"{book} {chapter}:{verse}")
        return numbering


def spelled_out(element: Element) -> dict[str, str]:
    """An entry's patterns, each with the team's own spelling of it, comments included."""
    text = element.findtext("Renderings", "")
    commented = {
        tidy(_without_comments(part)): part.strip() for part in _SEPARATOR.split(text) if ")" in part
    }
    patterns = filter(None, map(tidy, _SEPARATOR.split(_without_comments(text))))
    return {pattern: commented.get(pattern, pattern) for pattern in patterns}


def read_spellings(root: Element) -> Layer:
    """SpellingStatus.xml: each word that is marked right, and each wrong one with its correction."""
    marks = {}
    for status in root.iter("Status"):
        word, state = tidy(status.get("Word", "")).lower(), status.get("State", "").strip().upper()
        if word and state in ("R", "W"):
            marks[word] = word if state == "R" else tidy(status.findtext("Correction", ""))
    return Layer(spellings=tuple(marks.items()))


def _is_stem(pattern: str) -> bool:
    return "*" in pattern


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
