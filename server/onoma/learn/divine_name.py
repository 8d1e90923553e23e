"""The divine name in "Lord Yahweh", where it has an id of its own.

That id and the title nearly always stand together, so no count shows which word is whose.
"""

import numpy as np

from onoma.core.model import DIVINE_NAMES
from onoma.learn.alignment import Alignment
from onoma.learn.arrays import Flags, Ints, total
from onoma.learn.corpus import Names, Words

# Below this share of the name's links, a title's word is what was left where the name is missing.
_SELDOM = 0.1


def told_from_its_title(names: Names, words: Words, links: Alignment) -> Alignment:
    ids = np.array([concept.id for concept in names.concepts])
    alone, with_title = ((ids == id_)[names.concept] for id_ in DIVINE_NAMES)
    if not with_title.any():
        return links
    form, is_title = words.form[links.place], names.is_title[names.concept]
    name, spelled = links.name.copy(), links.spelled.copy()

    # Where a title has got the word that the name has alone, and the name another, they change places.
    is_its_word = _is_mostly(form, alone[name])
    spelling = dict(zip(form[alone[name]].tolist(), spelled[alone[name]].tolist(), strict=True))
    titles, segment = np.flatnonzero(is_title[name] & is_its_word), names.segment[name]
    for at in np.flatnonzero(with_title[name] & ~is_its_word).tolist():
        if len(beside := titles[segment[titles] == segment[at]]):
            other, titles = beside[0], titles[titles != beside[0]]
            name[at], name[other], spelled[other] = name[other], name[at], spelling[form[other]]

    ours = with_title[name]
    is_rare = total(form, ours, 0)[form] < _SELDOM * ours.sum()
    kept = ~(ours & is_rare & _is_mostly(form, is_title[name]))
    return Alignment(name[kept], links.place[kept], links.odds[kept], spelled[kept], links.hunches)


def _is_mostly(form: Ints, is_such: Flags) -> Flags:
    """For each link, whether most links of its form are such."""
    mostly: Flags = (2 * total(form, is_such, 0) > np.bincount(form))[form]
    return mostly
