"""A word is a near miss of the name's rendering, and inflection does not explain the difference.

Replace it or, if it is right, accept it as a form of the name.
"""

from onoma.core.model import Code, Finding, Severity
from onoma.lexicon import suggestions
from onoma.lexicon.links import Mention
from onoma.rules.scene import Scene


def finding(scene: Scene, mention: Mention) -> Finding:
    source = scene.describe(mention.concept, mention.name.word if mention.name else "")
    what = "looks like a misspelling" if mention.sure else "is another spelling"
    return Finding(
        Code.MISSPELLED,
        Severity.WARNING if mention.sure else Severity.INFORMATION,
        mention.concept,
        scene.segment,
        mention.span,
        f'"{mention.text}" {what} of {source}. {scene.evidence(mention.concept)}',
        mention.text,
        suggestions.for_slip(scene.renderings, mention),
        mention.name,
    )
