"""What follows from a lexicon alone. Each table that is laid over it shares this, so a decision keeps it."""

from collections import defaultdict
from functools import cached_property
from weakref import WeakValueDictionary

from onoma.core.model import Catalogue
from onoma.core.text import is_unspaced
from onoma.core.tokens import letters_of
from onoma.lexicon.concepts import Concepts
from onoma.lexicon.forms.apostrophes import SetOffEndings
from onoma.lexicon.forms.differences import Alternations
from onoma.lexicon.forms.edges import Edges
from onoma.lexicon.forms.joints import Joints
from onoma.lexicon.forms.paradigms import Paradigms
from onoma.lexicon.forms.stems import Stems
from onoma.lexicon.forms.variation import Grammar
from onoma.lexicon.habits import Habits
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.lexicon.namesakes import Namesakes
from onoma.lexicon.slips import INFLECTS, Slips, inflected_share
from onoma.table.table import Table


class Survey:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.grammar = lexicon, Grammar(lexicon.changes)
        self._alternations = Alternations(lexicon.ordinary)
        self._undecided: tuple[Catalogue, Slips] | None = None

    @cached_property
    def guesses(self) -> dict[str, dict[str, Use]]:
        """By concept and key."""
        guesses: defaultdict[str, dict[str, Use]] = defaultdict(dict)
        for key, form in self.lexicon.forms.items():
            for concept, use in form.uses.items():
                guesses[concept][key] = use
        return dict(guesses)

    @cached_property
    def habits(self) -> Habits:
        return Habits.of(self.lexicon)

    @cached_property
    def edges(self) -> Edges:
        return Edges(self.lexicon.forms, self.grammar)

    @cached_property
    def joints(self) -> Joints:
        return Joints(form.text for form in self.lexicon.forms.values())

    @cached_property
    def set_off_endings(self) -> SetOffEndings:
        return SetOffEndings(self.lexicon.endings)

    @cached_property
    def paradigms(self) -> Paradigms:
        return Paradigms(self.lexicon.forms)

    @cached_property
    def namesakes(self) -> Namesakes:
        return Namesakes(self.lexicon, self.guesses, self._inflecting > INFLECTS)

    @cached_property
    def stems(self) -> Stems:
        forms = self.lexicon.forms.items()
        return Stems(self.grammar, ((key, next(iter(form.uses))) for key, form in forms if form.strays < 2))

    @cached_property
    def phrases(self) -> list[list[str]]:
        """The words of each form that is not one token."""
        letters = map(letters_of, self.lexicon.forms)
        return [each.replace("-", " ").split() for each in letters if " " in each or is_unspaced(each)]

    @cached_property
    def _inflecting(self) -> float:
        return inflected_share(self.guesses)

    def slips(self, concepts: Concepts) -> Slips:
        return Slips(self.lexicon, self.grammar, self._alternations, self.guesses, self._inflecting, concepts)

    def undecided_slips(self, catalogue: Catalogue) -> Slips:
        """No decision on one name bears on the slips of another, so these are judged once."""
        if self._undecided is None or self._undecided[0] != catalogue:
            self._undecided = catalogue, self.slips(Concepts(Table(), catalogue))
        return self._undecided[1]


# By the id of a lexicon, which its survey keeps alive.
_IN_USE = WeakValueDictionary[int, Survey]()


def survey_of(lexicon: Lexicon) -> Survey:
    return _IN_USE.get(id(lexicon)) or _IN_USE.setdefault(id(lexicon), Survey(lexicon))
