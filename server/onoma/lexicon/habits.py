"""How freely a draft treats its names, against which a single lapse or addition is judged."""

from typing import NamedTuple

from onoma.core.model import DIVINE_NAME
from onoma.core.tokens import LOWER
from onoma.lexicon.lexicon import Lexicon

# A name in fewer segments than this is rare.
_FREQUENT = 3
# So many frequent forms show a draft's habits.
_ENOUGH = 10
# In a literal draft, a frequent form is supplied in a smaller share of its uses.
_LITERAL = 0.02
# Supplying the divine name is a habit from so many times on, and this share of the times that it is rendered.
_HABIT, _HABITUAL_SHARE = 40, 0.12


class Habits(NamedTuple):
    # Whether it seldom supplies a name. Counting its lapses would excuse a draft for its mistakes.
    is_literal: bool
    # Whether names have capitals.
    cased: bool
    supplies_divine_name: bool
    # Whether it is long enough to show any of this.
    are_known: bool

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Habits":
        forms = [
            form for form in lexicon.forms.values() if form.linked >= _FREQUENT > form.strays / form.linked
        ]
        divine = [form for form in forms if next(iter(form.uses)) == DIVINE_NAME]
        added = sum(form.supplied + form.strays for form in divine)
        # A mean over forms, so that one frequent name does not set it.
        supplied = sum(form.supplied / (form.supplied + form.linked) for form in forms)
        return cls(
            supplied < _LITERAL * len(forms),
            2 * sum(key[0] != LOWER for key in lexicon.forms) >= len(lexicon.forms),
            added >= max(_HABIT, _HABITUAL_SHARE * sum(form.linked for form in divine)),
            len(forms) >= _ENOUGH,
        )
