"""The source's spelling was copied, though this translation renders the name otherwise.

Replace it with the rendering. If the whole segment is a copy of its source, translate it.
"""

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.segments import Span
from onoma.lexicon import suggestions
from onoma.lexicon.links import Mention
from onoma.rules.scene import Scene


def finding(scene: Scene, name: SourceName, mention: Mention) -> Finding:
    concept = mention.concept
    return Finding(
        Code.UNTRANSLATED,
        Severity.WARNING if mention.sure else Severity.INFORMATION,
        concept,
        scene.segment,
        mention.span,
        f'"{mention.text}" is copied from the source. {scene.evidence(concept)}',
        mention.text,
        suggestions.for_place(scene.renderings, name, scene.segment.text, mention.span),
        mention.name,
    )


def copied_segment(scene: Scene) -> Finding:
    """One finding for all its names. It has no fix."""
    name, text = scene.links.absent[0], scene.segment.text
    message = "This is a copy of the source, so none of its names counts as rendered."
    return Finding(
        Code.UNTRANSLATED,
        Severity.WARNING,
        name.concept,
        scene.segment,
        Span(0, len(text)),
        message,
        text,
        (),
        name,
    )
