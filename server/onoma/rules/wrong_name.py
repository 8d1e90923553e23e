"""One name stands in another's place.

Replace it with the name that the source has.
"""

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.tokens import key_of
from onoma.lexicon import suggestions
from onoma.lexicon.clues import weigh
from onoma.lexicon.lexicon import Form
from onoma.lexicon.links import Mention
from onoma.link.placing import expected_offset
from onoma.rules import inserted_name
from onoma.rules.scene import Scene

# Enough to make two warnings one, wherever they stand.
_BOTH_WARN = 20
_WEIGHTS = {
    "start": 2.8,
    "distance": -3.0,
    "absence_warns": 0.8,
    "absence_hint": -2.0,
    "addition_hint": -3.3,
    "name": 0.5,
    "supplied": -4.0,
    "unrendered": -3.0,
    "unknown": -0.5,
    "others": -0.7,
}


def _distance(scene: Scene, name: SourceName, mention: Mention) -> float:
    middle = (mention.span.start + mention.span.end) / 2
    return abs(expected_offset(scene.segment.text, scene.links.mentions, name) - middle) / len(
        scene.segment.text
    )


def evidence(
    scene: Scene, name: SourceName, absence: Severity, mention: Mention, addition: Severity
) -> float:
    """The log odds that this word is here instead of that name, and that they are not two matters."""
    renderings = scene.renderings
    rendered, expected = renderings.coverage(name.concept)
    form = renderings.lexicon.forms.get(key_of(mention.text), Form({}, {}))
    weight = weigh(
        _WEIGHTS,
        distance=min(_distance(scene, name, mention), 0.5),
        absence_warns=absence.fails,
        absence_hint=absence is Severity.HINT,
        addition_hint=addition is Severity.HINT,
        name=min(max(inserted_name.evidence(scene, mention), -4), 4),
        supplied=form.supplied / (form.linked + form.supplied + 5),
        unrendered=max(expected - rendered - 1, 0) / (expected + 3),
        unknown=not rendered,
        others=min(len(scene.links.absent) + sum(m.name is None for m in scene.links.mentions) - 2, 3),
    )
    return weight + _BOTH_WARN * (absence.fails and addition.fails)


def finding(scene: Scene, name: SourceName, mention: Mention) -> Finding:
    source = scene.describe(name.concept, name.word)
    if mention.concept == name.concept:
        who = "the team" if scene.renderings.is_decided(name.concept) else "the rest of the draft"
        message = f'"{mention.text}" is not how {who} renders {source}.'
    else:
        message = f'"{mention.text}" stands where the source has {source}.'
    forms = suggestions.for_place(scene.renderings, name, scene.segment.text, mention.span, mention)
    message = f"{message} {scene.evidence(name.concept)}"
    return Finding(
        Code.WRONG,
        Severity.WARNING,
        name.concept,
        scene.segment,
        mention.span,
        message,
        mention.text,
        forms,
        name,
    )
