"""The segment has a name with no counterpart in the source.

Remove it or, if it is there to make a pronoun clear, dismiss the finding.
"""

from math import log1p

from onoma.linking.clues import weigh
from onoma.linking.lexicon import Form
from onoma.linking.links import Mention, Verdict
from onoma.linking.sounds import romanise
from onoma.linking.tokens import LOWER, is_small, key_of
from onoma.model import Code, Finding, Severity
from onoma.rules.scene import Assessment, Scene

_WEIGHTS = {
    "start": 0.0,
    "decided": 3.0,
    "small": -2.0,
    "word": -3.5,
    "spelled": 0.2,
    "linked": 0.5,
    "strays": -0.8,
    "stray_share": -3.2,
    "supplied": -0.5,
    "new_form": -1.7,
    "other_vowels": -4.4,
    "unsure": -0.8,
    "others_added": -0.7,
}


def assess(scene: Scene, mention: Mention) -> Assessment:
    family = scene.family(*mention.readings)
    if scene.is_rendered_here({mention.concept} if scene.is_strict(mention.concept) else family):
        return Assessment(Severity.HINT, "is here more times than in the source.")
    if scene.is_absent_next_door(family):
        return Assessment(Severity.HINT, "has moved here from a verse next to this one.")
    added = "is here but not in the source."
    if scene.is_in_brackets(mention):
        return Assessment(Severity.INFORMATION, f"{added} It stands in brackets.")
    if scene.is_strict(mention.concept):
        rendered, _ = scene.renderings.coverage(mention.concept)
        if scene.renderings.is_decided(mention.concept) or (mention.sure and rendered > 1):
            return Assessment(Severity.WARNING, added)
    if scene.is_in_source_nearby(family):
        return Assessment(Severity.INFORMATION, f"{added} The source has it nearby.")
    # A term is a common word, which a translation may need for other things too.
    is_term = scene.renderings.concept(mention.concept).kind == "term" and not scene.segment.verses
    if is_term or mention.verdict is Verdict.MISSPELLED or evidence(scene, mention) < 0:
        return Assessment(Severity.INFORMATION, added)
    return Assessment(Severity.WARNING, added)


def evidence(scene: Scene, mention: Mention) -> float:
    """The log odds that the word is that name, and one that this translation would not just supply."""
    key, lexicon = key_of(mention.text), scene.renderings.lexicon
    decided = mention.sure and scene.renderings.is_decided(mention.concept)
    form = lexicon.forms.get(key, Form({}, {}))
    linked = form.linked
    strays = max(form.strays - 1, 0)
    follows_a_word = scene.segment.text[: mention.span.start].rstrip()[-1:].isalpha()
    others = [other for other in scene.links.mentions if other is not mention]
    return weigh(
        _WEIGHTS,
        decided=decided,
        small=is_small(key),
        word=key[0] != LOWER and LOWER + key[1:] in lexicon.ordinary and not follows_a_word,
        spelled=min(max((0, *(use.spelled for use in form.uses.values()))), 12),
        linked=min(log1p(linked), 3),
        strays=log1p(strays),
        stray_share=strays / (strays + linked + 2),
        supplied=log1p(form.supplied),
        new_form=not linked and not decided,
        other_vowels=bool(linked) and _stem_sounds(mention.text) not in map(_stem_sounds, form.spellings),
        unsure=not decided and not any(use.is_sure for use in form.uses.values()),
        others_added=min(sum(other.name is None for other in others), 2),
    )


def _stem_sounds(word: str) -> str:
    """Vowel marks tell a name from a common word with the same letters. The last one only inflects."""
    return romanise(word).rstrip("aeioun")


def finding(scene: Scene, mention: Mention, addition: Assessment) -> Finding:
    severity, remark = addition
    message = f"{scene.describe(mention.concept)} {remark} {scene.evidence(mention.concept)}"
    return Finding(
        Code.INSERTED, severity, mention.concept, scene.segment, mention.span, message, mention.text
    )
