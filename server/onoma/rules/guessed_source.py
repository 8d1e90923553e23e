"""Keeping quiet about a name that was only guessed from the source's capitals.

Much that has a capital is no name, or is translated freely (Parish, Championship). A finding on such
a guess is a warning only where the translation treats it as a name: with one steady rendering.
"""

from onoma.core.model import Code, Finding, Passage, Reason
from onoma.core.tokens import key_of
from onoma.lexicon.renderings import Renderings

# The segments that must render it, if the rendering is spelled like the source and if it is not.
_FEWEST_ALIKE, _FEWEST_UNLIKE = 3, 6
# The share of its segments that may lack it, or have it unasked, besides the one in question.
_LAPSES = 0.05
# The chance that a doubtful guess is a name at all.
_DOUBTFUL = 0.3


def tempered(finding: Finding, passage: Passage, renderings: Renderings) -> Finding:
    """The finding, made less likely if it rests on a doubtful guess about the source."""
    is_guess = not passage.original and finding.concept not in renderings.table.decisions
    if is_guess and finding.reason is not Reason.COPIED and not _is_well_founded(finding, renderings):
        return finding._replace(probability=_DOUBTFUL * finding.probability)
    return finding


def _is_part_of_a_longer_name(finding: Finding) -> bool:
    """Sunday is rightly left as it is in "the Sunday Telegraph"."""
    text, (start, end) = finding.segment.text, finding.span
    return any(
        word[0].isupper() for word in (*text[:start].split()[1:][-1:], *text[end:].split(" ")[1:2]) if word
    )


def _is_well_founded(finding: Finding, renderings: Renderings) -> bool:
    rendered, expected = renderings.coverage(finding.concept)
    forms = renderings.right_forms(finding.concept)
    if not forms or forms[0].text.islower() or (finding.found or "").islower() or rendered < _FEWEST_ALIKE:
        return False
    if finding.code is Code.UNTRANSLATED and _is_part_of_a_longer_name(finding):
        return False
    lapses = expected - rendered - 1
    is_phrase = " " in renderings.concept(finding.concept).name
    if forms[0].use.spelled <= 0:
        return (
            finding.code is not Code.INSERTED and not is_phrase and rendered >= _FEWEST_UNLIKE and lapses <= 0
        )
    if finding.code is not Code.INSERTED:
        return lapses <= _LAPSES * expected
    form = renderings.lexicon.forms.get(key_of(finding.found or ""))
    if form is None or is_phrase:
        return False
    uses = sum(form.spellings.values())
    return uses >= _FEWEST_ALIKE and form.strays - 1 <= _LAPSES * uses
