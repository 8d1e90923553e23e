"""How freely a draft treats its names, against which a single lapse or addition is judged."""

from typing import NamedTuple

from onoma.core.model import DIVINE_NAME
from onoma.core.tokens import LOWER
from onoma.lexicon.lexicon import Lexicon

# A name in fewer segments than this is rare.
_FREQUENT = 3
# A short draft is judged as if it had so many more names, all treated literally.
_IMAGINED = 10
# Supplying the divine name is a habit from so many times on, and this share of the times that it is rendered.
_HABIT, _HABITUAL_SHARE = 40, 0.12


class Habits(NamedTuple):
    """Each share is a mean over names, so that one frequent name does not set it."""

    # Of a frequent name's segments, the share that do without it.
    lapses: float
    # Of the rare names, the share for which no rendering was found.
    unlearned: float
    # Of a frequent form's uses, the share where the source has the name only nearby, and far off.
    supplies: float
    strays: float
    # Whether names have capitals.
    cased: bool
    supplies_divine_name: bool
    # Whether it is long enough to show any of this.
    are_known: bool

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Habits":
        coverage = lexicon.coverage.values()
        forms = [
            form for form in lexicon.forms.values() if form.linked >= _FREQUENT > form.strays / form.linked
        ]
        divine = [form for form in forms if next(iter(form.uses)) == DIVINE_NAME]
        added = sum(form.supplied + form.strays for form in divine)
        return cls(
            _mean([1 - rendered / expected for rendered, expected in coverage if expected >= _FREQUENT]),
            _mean([not rendered for rendered, expected in coverage if 0 < expected < _FREQUENT]),
            _mean([form.supplied / (form.supplied + form.linked) for form in forms]),
            _mean([form.strays / (form.strays + form.linked) for form in forms]),
            2 * sum(key[0] != LOWER for key in lexicon.forms) >= len(lexicon.forms),
            added >= max(_HABIT, _HABITUAL_SHARE * sum(form.linked for form in divine)),
            len(forms) >= _IMAGINED,
        )


def _mean(shares: list[float]) -> float:
    return round(sum(shares) / (len(shares) + _IMAGINED), 3)
