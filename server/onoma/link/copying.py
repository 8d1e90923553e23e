"""Telling a name that was copied from the source from one that was rendered."""

from onoma.core.model import SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.forms.variation import Relation, bare
from onoma.lexicon.judging import Judgement
from onoma.lexicon.links import Verdict
from onoma.lexicon.renderings import Renderings

# A guessed rendering must be this many times commoner than the source's spelling to overrule it.
_COMMONER = 4


def is_copied_name(renderings: Renderings, written: str, name: SourceName, judgement: Judgement) -> bool:
    """Whether a word is the source's spelling, though the name is rendered otherwise."""
    letters, right = bare(key_of(written)), renderings.right_forms(name.concept)
    if judgement.verdict is Verdict.REJECTED or letters != bare(key_of(name.word)) or not right:
        return False
    if not renderings.is_decided(name.concept):
        times = sum(known.use.times for known in right if known.letters == letters) or 1
        inflects = renderings.grammar.relate(right[0].letters, letters).is_grammar
        return not inflects and right[0].use.times >= _COMMONER * times
    if judgement.verdict is not Verdict.RIGHT:
        return True
    # Both languages may add the same ending to a name that they spell alike.
    plain = bare(key_of(renderings.concept(name.concept).name))
    alike = any(known.decided and known.letters in (plain, letters) for known in right)
    return judgement.relation is not Relation.SAME and not alike
