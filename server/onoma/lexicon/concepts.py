"""What the catalogue and the team's table say of each concept, whatever the draft does."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from onoma.core.model import Catalogue, Concept, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.forms.sounds import likeness
from onoma.lexicon.forms.variation import bare
from onoma.scripture.bearers import bearer_of
from onoma.table.table import Table, tidy

_TRANSLITERATED = 0.65


class Concepts:
    def __init__(self, table: Table, catalogue: Catalogue) -> None:
        self.table, self.catalogue = table, catalogue
        self._decided = {decision.id for decision in table.decisions.values() if decision.rendering}

    def concept(self, id_: str) -> Concept:
        return self.catalogue.get(id_) or Concept(id_, id_)

    def is_decided(self, concept: str) -> bool:
        return concept in self._decided

    def is_title(self, concept: str) -> bool:
        return self.concept(concept).kind == "title"

    def bundled(self, concept: str) -> str:
        """The id that a namesake stands in for; any other id as it is."""
        decision = self.table.decisions.get(concept)
        return decision.of if decision and decision.of else concept

    def bearer(self, name: SourceName) -> str:
        """The id of whom an occurrence names."""
        return name.bearer or bearer_of(name._replace(concept=self.bundled(name.concept))).id

    def relatives(self, concept: str) -> tuple[str, ...]:
        """The concepts whose renderings will do for this one, unless the team has told them apart."""
        related = self.concept(concept).related
        if concept in self._decided:
            # A people and its land or ancestor stand for each other, however they are spelled.
            kept = (
                id_
                for id_ in related
                if not self.is_title(id_)
                if id_ not in self._decided or self._is_people(id_) != self._is_people(concept)
            )
            return (*kept, *self._homonyms.get(concept, ()))
        if self._decided and self.is_title(concept):
            # "Lord" may stand for both Adonai and the divine name, but "Yahweh" is no title.
            return tuple(id_ for id_ in related if not self._is_transliterated(id_))
        return related

    def hides(self, longer: Collection[str], inside: Collection[str]) -> bool:
        """Whether a decided name rules out one inside it. A relative does not, as "Lord GOD" has "GOD"."""
        kin = (id_ for concept in longer for id_ in (concept, *self.concept(concept).related))
        return not self._decided.isdisjoint(longer) and not any(id_ in inside for id_ in kin)

    def decided_as(self, letters: str) -> list[str]:
        """The concepts for which the table lists a word with these bare letters as right."""
        return self._by_decided_form.get(letters, [])

    def correction(self, word: str) -> str | None:
        """Paratext's, for a word that the team has marked wrong there. Empty if they gave none."""
        mark = self.table.marked(word)
        if mark is None or mark.lower() == tidy(word).lower():
            return None
        return mark[:1].title() + mark[1:] if word[:1].istitle() else mark

    def chosen_forms(self, concept: str) -> list[str]:
        forms = self.table.decisions[concept].forms if self.is_decided(concept) else ()
        return [form for form in forms if "*" not in form]

    def _is_people(self, concept: str) -> bool:
        return self.concept(concept).kind == "group"

    def _is_transliterated(self, concept: str) -> bool:
        decision = self.table.decisions.get(concept)
        return (
            decision is not None
            and likeness(self.concept(concept), decision.rendering or "") >= _TRANSLITERATED
        )

    @cached_property
    def _other_words(self) -> set[tuple[str, str]]:
        return {
            (each.id, key_of(word)) for each in self.table.decisions.values() for word in each.other_words
        }

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        namesakes = defaultdict(list)
        for decision in self.table.decisions.values():
            if decision.of:
                namesakes[decision.of].append(decision.id)
        return dict(namesakes)

    @cached_property
    def _by_decided_form(self) -> dict[str, list[str]]:
        concepts = defaultdict(list)
        for decision in self.table.decisions.values():
            for form in decision.forms:
                concepts[bare(key_of(form))].append(decision.id)
        return dict(concepts)

    @cached_property
    def _homonyms(self) -> dict[str, list[str]]:
        """Entries with the same source form, which only the meaning tells apart: Georgia and Georgia."""
        by_form = defaultdict(list)
        for decision in self.table.decisions.values():
            for form in decision.source if not decision.verses else ():
                by_form[key_of(form)].append(decision.id)
        return {id_: ids for ids in by_form.values() if len(ids) > 1 for id_ in ids}
