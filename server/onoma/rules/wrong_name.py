"""One name stands in another's place.

Replace it with the name that the source has.
"""

from onoma.linking import suggestions
from onoma.linking.links import Mention
from onoma.model import Code, Finding, Severity, SourceName
from onoma.rules.missing_name import expected_offset
from onoma.rules.scene import Scene

# How far apart, as a share of the segment, two names may be and still have the same place.
_SAME_PLACE = 0.35


def distance(scene: Scene, name: SourceName, mention: Mention) -> float:
    middle = (mention.span.start + mention.span.end) / 2
    return abs(expected_offset(scene, name) - middle) / len(scene.segment.text)


def assess(scene: Scene, name: SourceName, absence: Severity, mention: Mention, addition: Severity) -> Severity | None:
    """How much it matters that this word is here and that name is not; None if they are two matters."""
    near = distance(scene, name, mention) <= _SAME_PLACE
    if absence.fails and addition.fails:
        return Severity.WARNING
    if (absence.fails or addition.fails) and (near or Severity.HINT not in (absence, addition)):
        return Severity.WARNING
    if near and mention.sure and Severity.HINT not in (absence, addition):
        return Severity.WARNING
    return None


def finding(scene: Scene, name: SourceName, mention: Mention, severity: Severity) -> Finding:
    source = scene.describe(name.concept, name.word)
    if mention.concept == name.concept:
        message = f'"{mention.text}" is not how the team renders {source}.'
    else:
        message = f'"{mention.text}" stands where the source has {source}.'
    forms = suggestions.for_place(scene.renderings, name.concept, scene.segment.text, *mention.span, mention)
    message = f"{message} {scene.evidence(name.concept)}"
    return Finding(Code.WRONG, severity, name.concept, scene.segment, mention.span, message, mention.text, forms, name)
