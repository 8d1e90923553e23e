"""The divine name in "Lord Yahweh", where it has an id of its own.

That id and the title nearly always stand together, so no count shows which word is whose.
"""

import numpy as np

from onoma.core.model import DIVINE_NAMES
from onoma.learn.alignment import Alignment
from onoma.learn.arrays import total
from onoma.learn.corpus import Names, Words


def uncrossed(names: Names, words: Words, links: Alignment) -> Alignment:
    """Where a title has got the word that the name has elsewhere, and the name another, exchange them."""
    ids, concept = np.array([each.id for each in names.concepts]), names.concept[links.name]
    alone, with_title = ((ids == id_)[concept] for id_ in DIVINE_NAMES)
    form, segment = words.form[links.place], names.segment[links.name]
    is_its_word = (2 * total(form, alone, 0) > np.bincount(form))[form]
    ours, titles = (
        np.flatnonzero(with_title & ~is_its_word),
        np.flatnonzero(names.is_title[concept] & is_its_word),
    )
    name, spelled = links.name.copy(), links.spelled.copy()
    spelling = dict(zip(form[alone].tolist(), spelled[alone].tolist(), strict=True)) if len(ours) else {}
    for at in ours.tolist():
        if len(beside := titles[segment[titles] == segment[at]]):
            other, titles = beside[0], titles[titles != beside[0]]
            name[at], name[other], spelled[other] = name[other], name[at], spelling[form[other]]
    return links._replace(name=name, spelled=spelled)
