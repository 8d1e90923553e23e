"""The segment has a name with no counterpart in the source.

Remove it or, if it is there to make a pronoun clear, dismiss the finding.
"""

from onoma.linking.links import Mention, Verdict
from onoma.model import Code, Finding, Severity
from onoma.rules.scene import Scene


def assess(scene: Scene, mention: Mention) -> tuple[Severity, str]:
    """How much the addition matters, and what is to be said of it."""
    family = scene.family(*mention.readings)
    if scene.is_rendered_here({mention.concept} if scene.is_strict(mention.concept) else family):
        return Severity.HINT, "is here more times than in the source."
    if scene.is_absent_next_door(family):
        return Severity.HINT, "has moved here from a verse next to this one."
    added = "is here but not in the source."
    if scene.is_in_brackets(mention):
        return Severity.INFORMATION, f"{added} It stands in brackets."
    if scene.is_strict(mention.concept):
        rendered, _ = scene.renderings.coverage(mention.concept)
        if scene.renderings.is_decided(mention.concept) or (mention.sure and rendered > 1):
            return Severity.WARNING, added
    if scene.is_in_source_nearby(family):
        return Severity.INFORMATION, f"{added} The source has it nearby."
    # A term is a common word, which a translation may need for other things too.
    is_term = scene.renderings.concept(mention.concept).kind == "term" and not scene.segment.verses
    if is_term or not mention.sure or mention.verdict is Verdict.MISSPELLED:
        return Severity.INFORMATION, added
    return Severity.WARNING, added


def finding(scene: Scene, mention: Mention, severity: Severity, remark: str) -> Finding:
    message = f"{scene.describe(mention.concept)} {remark} {scene.evidence(mention.concept)}"
    return Finding(Code.INSERTED, severity, mention.concept, scene.segment, mention.span, message, mention.text)
