"""The segment has a name with no counterpart in the source.

Remove it or, if it is there to make a pronoun clear, dismiss the finding.
"""

from onoma.core.model import Code, Finding, Severity
from onoma.core.tokens import LOWER, follows_a_word, is_small, key_of
from onoma.lexicon.clues import weigh
from onoma.lexicon.lexicon import Form
from onoma.lexicon.links import Mention, Verdict
from onoma.lexicon.sounds import romanise
from onoma.rules.scene import Assessment, Scene

# The evidence that it takes to warn of a name that the source has within a chapter or so.
_WITHIN_REACH = 3.0
_SHORT = 3
_WEIGHTS = {
    "start": 0.9,
    "decided": 2.5,
    "spelled": 0.2,
    "small": -2.0,
    "word": -3.7,
    "stray_share": -6.0,
    "often_astray": -4.0,
    "supplied": -6.0,
    "supplied_freely": -3.0,
    "by_chance": -3.5,
    "thin": -1.5,
    "new_form": -2.2,
    "other_vowels": -4.5,
    "unsure": -1.0,
    "others_added": -0.9,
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
    if is_term or mention.verdict is Verdict.MISSPELLED or _is_doubtful(scene, mention):
        return Assessment(Severity.INFORMATION, added)
    return Assessment(Severity.WARNING, added)


def _is_doubtful(scene: Scene, mention: Mention) -> bool:
    weight = evidence(scene, mention)
    if 0 <= weight < _WITHIN_REACH:
        return scene.is_in_source_within_reach(scene.family(*mention.readings))
    return weight < 0


def evidence(scene: Scene, mention: Mention) -> float:
    """The log odds that the word is that name, and one that this translation would not just supply."""
    key, lexicon = key_of(mention.text), scene.renderings.lexicon
    decided = mention.sure and scene.renderings.is_decided(mention.concept)
    form = lexicon.forms.get(key, Form({}, {}))
    linked = form.linked
    strays = max(form.strays - 1, 0)
    spelled = min(max((0, *(use.spelled for use in form.uses.values()))), 12)
    # At the start of a sentence, "So" may owe its capital to its place.
    may_be_a_word = LOWER + key[1:] in lexicon.ordinary or (not linked and len(mention.text) <= _SHORT)
    others = [other for other in scene.links.mentions if other is not mention]
    return weigh(
        _WEIGHTS,
        decided=decided and not is_small(key),
        supplied_freely=scene.renderings.supplied_share * (form.supplied > 1),
        often_astray=strays > 5 + linked / 6,
        small=is_small(key),
        word=may_be_a_word and key[0] != LOWER and not follows_a_word(scene.segment.text, mention.span.start),
        spelled=spelled,
        stray_share=strays / (strays + linked + 3),
        supplied=form.supplied / (form.supplied + linked + 3),
        by_chance=form.by_chance,
        thin=linked == 1 and spelled < 6 and not decided,
        new_form=not linked and not decided,
        other_vowels=bool(linked) and _stem_sounds(mention.text) not in map(_stem_sounds, form.spellings),
        unsure=not decided and not any(use.is_sure for use in form.uses.values()),
        others_added=min(len({other.concept for other in others if other.name is None and other.sure}), 2),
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
