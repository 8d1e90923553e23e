"""The source has a name that the segment does not render.

Insert it or, if a pronoun or another word does its work here, dismiss the finding.
"""

from math import log1p

from onoma.linking import suggestions
from onoma.linking.clues import weigh
from onoma.linking.searching import Search
from onoma.model import Code, Finding, Severity, SourceName
from onoma.rules.scene import Scene
from onoma.segments import Span
from onoma.text import word_spans

_WEIGHTS = {
    "start": 0.5,
    "rendered": 0.2,
    "unrendered": -0.6,
    "unknown": 0.9,
    "spelled": 1.4,
    "group": -1.5,
    "deity": -0.9,
    "compound": -0.8,
    "alike": -3.0,
    "relative_here": -1.0,
    "others_absent": -0.8,
}


def assess(scene: Scene, name: SourceName) -> tuple[Severity, str]:
    """How much the absence matters, and what is to be said of it."""
    family = scene.family(name.concept)
    if scene.is_rendered_here({name.concept}) or scene.shares_a_word(name.concept):
        return Severity.HINT, "is here fewer times than in the source."
    if scene.is_surplus_next_door(family):
        return Severity.HINT, "has moved to a verse next to this one."
    absent = "is in the source but not here."
    strict = scene.is_strict(name.concept)
    if not strict and scene.was_just_given(family):
        return Severity.INFORMATION, f"{absent} It was given just before."
    if is_weak_guess(scene, name, strict):
        return Severity.INFORMATION, absent
    return Severity.WARNING, absent


def is_weak_guess(scene: Scene, name: SourceName, strict: bool) -> bool:
    renderings = scene.renderings
    if renderings.is_decided(name.concept):
        return False
    rendered, expected = renderings.coverage(name.concept)
    if not expected:
        return True
    if strict:
        return rendered < 2
    concept, text = renderings.concept(name.concept), scene.segment.text
    search = Search(renderings, text, [m.span for m in scene.links.mentions if m.name])
    _, likeness = search.sounding_like(name.concept) or (None, 0)
    best = renderings.right_forms(name.concept)[:1]
    evidence = weigh(
        _WEIGHTS,
        rendered=min(log1p(rendered), 5),
        unrendered=log1p(max(expected - rendered - 1, 0)),
        unknown=not rendered,
        spelled=any(form.use.spelled > 3 for form in best),
        group=concept.kind == "group",
        deity=concept.kind == "deity",
        compound=not rendered and "-" in concept.name,
        alike=max(likeness - 0.5, 0),
        relative_here=scene.is_rendered_here(scene.family(name.concept)),
        others_absent=min(len({other.concept for other in scene.links.absent}) - 1, 2),
    )
    return evidence < 0


def finding(scene: Scene, name: SourceName, severity: Severity, remark: str) -> Finding:
    at = _likeliest_place(scene, name)
    message = f"{scene.describe(name.concept, name.word)} {remark} {scene.evidence(name.concept)}"
    forms = suggestions.for_place(scene.renderings, name.concept, scene.segment.text, at, at, None)
    return Finding(
        Code.MISSING, severity, name.concept, scene.segment, Span(at, at), message, None, forms, name
    )


def expected_offset(scene: Scene, name: SourceName) -> float:
    """Where the name would stand: between the names around it, in the proportion of the source."""
    anchors = [(m.name.position, (m.span.start + m.span.end) / 2) for m in scene.links.mentions if m.name]
    before = max((a for a in anchors if a[0] <= name.position), default=(0.0, 0.0))
    after = min((a for a in anchors if a[0] > name.position), default=(1.0, float(len(scene.segment.text))))
    share = (name.position - before[0]) / max(after[0] - before[0], 1e-9)
    return before[1] + share * (after[1] - before[1])


def _likeliest_place(scene: Scene, name: SourceName) -> int:
    text, wanted = scene.segment.text, expected_offset(scene, name)
    spans = list(word_spans(text))
    # Not inside a compound or another name.
    places = [span.start for span in spans if text[span.start - 1 : span.start] != "-"]
    places += [span.end for span in spans[-1:]]
    places = [at for at in places if not any(m.span.start < at < m.span.end for m in scene.links.mentions)]
    return min(places, key=lambda at: abs(at - wanted), default=0)
