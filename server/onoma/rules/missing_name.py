"""The source has a name that the segment does not render.

Insert it or, if a pronoun or another word does its work here, dismiss the finding.
"""

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.segments import Span
from onoma.lexicon import suggestions
from onoma.lexicon.clues import weigh
from onoma.lexicon.sounds import spellings_of
from onoma.link.placing import likeliest_place
from onoma.link.searching import Search
from onoma.rules.scene import Assessment, Scene

_USUALLY_UNLEARNED = 0.08
_WEIGHTS = {
    "start": 1.6,
    "unrendered": -8.0,
    "hard_to_learn": -10.0,
    "spelled": 0.8,
    "group": -2.0,
    "deity": -0.7,
    "short": -1.0,
    "compound": -0.8,
    "alike": -3.0,
    "relative_here": -1.3,
    "others_absent": -0.8,
}


def assess(scene: Scene, name: SourceName) -> Assessment | None:
    """None for a name of which nothing is known: no decision, and no learning that has seen it."""
    renderings, family = scene.renderings, scene.family(name.concept)
    if not renderings.coverage(name.concept)[1] and not renderings.right_forms(name.concept):
        return None
    if scene.is_rendered_here({name.concept}) or scene.shares_a_word(name.concept):
        return Assessment(Severity.HINT, "is here fewer times than in the source.")
    if scene.is_surplus_next_door(family):
        return Assessment(Severity.HINT, "has moved to a verse next to this one.")
    absent = "is in the source but not here."
    strict = scene.is_strict(name.concept)
    if not strict and scene.was_just_given(family):
        return Assessment(Severity.INFORMATION, f"{absent} It was given just before.")
    return Assessment(
        Severity.INFORMATION if _is_weak_guess(scene, name, strict) else Severity.WARNING, absent
    )


def _is_weak_guess(scene: Scene, name: SourceName, strict: bool) -> bool:
    """Whether the name may well be there in a form that learning missed, or is often left out."""
    renderings = scene.renderings
    if any(form.decided for form in renderings.right_forms(name.concept)):
        return False
    rendered, expected = renderings.coverage(name.concept)
    if strict and rendered:
        return False
    concept, text = renderings.concept(name.concept), scene.segment.text
    likeness, _ = Search(renderings, text, [m for m in scene.links.mentions if m.name]).nearest_sound(
        name.concept
    )
    best = renderings.right_forms(name.concept)[:1]
    evidence = weigh(
        _WEIGHTS,
        unrendered=max(expected - rendered - 1, 0) / (expected + 2),
        hard_to_learn=0 if rendered else max(renderings.unlearned_share - _USUALLY_UNLEARNED, 0),
        spelled=any(form.use.spelled > 3 for form in best),
        group=concept.kind == "group" and rendered < 5,
        deity=concept.kind == "deity",
        short=min(map(len, spellings_of(concept)), default=0) < 5 and rendered < 2,
        compound=not rendered and "-" in concept.name,
        alike=max(likeness - 0.5, 0),
        relative_here=scene.is_rendered_here(scene.family(name.concept)),
        others_absent=min(len({other.concept for other in scene.links.absent}) - 1, 2),
    )
    return evidence < 0


def finding(scene: Scene, name: SourceName, absence: Assessment) -> Finding:
    severity, remark = absence
    at = likeliest_place(scene.segment.text, scene.links.mentions, name, scene.renderings.lexicon.contexts)
    message = f"{scene.describe(name.concept, name.word)} {remark} {scene.evidence(name.concept)}"
    forms = suggestions.for_place(scene.renderings, name, scene.segment.text, Span(at, at))
    return Finding(
        Code.MISSING, severity, name.concept, scene.segment, Span(at, at), message, None, forms, name
    )
