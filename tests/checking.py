"""The findings of passages, with a lexicon that is learned from them."""

from made_up import linker_for
from onoma.core.model import THRESHOLD
from onoma.link.passages import link_all
from onoma.rules.checker import check


def findings_in(passages, *decisions, threshold=THRESHOLD):
    return check(link_all(linker_for(passages, *decisions), passages), threshold).findings
