"""The source has a name that the segment does not render.

Insert it or, if a pronoun or another word does its work here, dismiss the finding.
"""

from itertools import takewhile
from math import log1p

from onoma.core.model import Code, Finding, Severity, SourceName
from onoma.core.segments import Span
from onoma.core.text import word_spans
from onoma.lexicon import suggestions
from onoma.lexicon.clues import weigh
from onoma.lexicon.contexts import ANY
from onoma.lexicon.sounds import spellings_of
from onoma.link.searching import Search
from onoma.rules.scene import Assessment, Scene

# In letters: how far from its expected place a name may go, and what a usual neighbour is worth.
_LETTERS_TRIED, _BESIDE_A_NAME = 25, 1.5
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
    at = _likeliest_place(scene, name)
    message = f"{scene.describe(name.concept, name.word)} {remark} {scene.evidence(name.concept)}"
    forms = suggestions.for_place(scene.renderings, name, scene.segment.text, Span(at, at))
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
    """Near where the source has it, and between words that often stand beside a name."""
    text, wanted = scene.segment.text, expected_offset(scene, name)
    first = max(text.rfind(" ", 0, max(int(wanted) - _LETTERS_TRIED, 0)), 0)
    spans = list(takewhile(lambda span: span.start < wanted + _LETTERS_TRIED, word_spans(text, first)))
    # Before a word or the punctuation after one, but not inside a compound or another name.
    places = [start for start, _ in spans if text[start - 1 : start] != "-"]
    places += [end for _, end in spans if text[end : end + 1] not in (" ", "-")]
    places = [at for at in places if not any(m.span.start < at < m.span.end for m in scene.links.mentions)]
    contexts = scene.renderings.lexicon.contexts

    def merit(at: int) -> float:
        before, _, after, _ = suggestions.neighbours_at(text, Span(at, at))
        beside = sum(log1p(contexts[word][ANY]) for word in (before, after) if word in contexts)
        return _BESIDE_A_NAME * beside - abs(at - wanted)

    return max(places, key=merit, default=len(text))
