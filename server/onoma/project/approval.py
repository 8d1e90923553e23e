"""Turning guesses into decisions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from onoma.concepts.layers import overlay
from onoma.concepts.table import Decision, Table
from onoma.linking.linker import Linker
from onoma.linking.links import Profile
from onoma.project.translation import Translation
from onoma.text import fold

# Two spellings this alike are one word, so choosing one rules out the other.
_ONE_WORD = 0.6


def open_guesses(translation: Translation) -> list[Profile]:
    """The names that have a guessed rendering, and that the team has neither decided nor set aside."""
    linker, decisions = translation.linker, translation.table.decisions
    checked = (name for name in linker.concepts() if name not in decisions or not decisions[name].ignore)
    guesses = [each for each in map(linker.profile, checked) if each.rendering and not each.decided]
    return sorted(guesses, key=lambda guess: fold(guess.concept.name))


def has_rivals(profile: Profile) -> bool:
    return any(spelling.rival for spelling in profile.spellings)


def sure_guesses(translation: Translation) -> list[str]:
    """The names that may be approved without a look at each."""
    return [guess.concept.id for guess in open_guesses(translation) if guess.sure and not has_rivals(guess)]


def approvals(translation: Translation, choices: Mapping[str, str | None]) -> list[Decision]:
    """The decisions that give each name the spelling chosen for it, or with None its guessed one.

    What was right stays right, except that a chosen spelling rejects those that it was chosen over.
    """
    linker = translation.linker
    guesses = {name: linker.profile(name) for name in choices}
    chosen = {name: Decision(name, choices[name] or guesses[name].rendering) for name in choices}
    in_force = translation.table.decisions
    trial = {name: overlay(in_force.get(name, new), new) for name, new in chosen.items()}
    decided = Linker(linker.renderings.lexicon, Table({**in_force, **trial}), translation.catalogue)
    # A form that is right for some other name must not be fixed away.
    owners: Counter[str] = Counter()
    if any(choices.values()):
        for profile in map(linker.profile, linker.concepts()):
            owners.update({fold(spelling.text) for spelling in profile.spellings if not spelling.rival})
    return [
        _with_other_forms(
            chosen[name], guesses[name], decided.profile(name), owners if choices[name] else None
        )
        for name in choices
        if chosen[name].rendering
    ]


def _with_other_forms(
    decision: Decision, before: Profile, after: Profile, owners: Counter[str] | None
) -> Decision:
    """`owners` counts the names that each form is right for, when a person made the choice."""
    rendering = decision.rendering or ""
    was_right = {spelling.text for spelling in before.spellings if not spelling.rival}
    is_the_guess = rendering in was_right
    accept, reject = [], []
    for text in (spelling.text for spelling in after.spellings if spelling.rival):
        if text in was_right and is_the_guess:
            accept.append(text)
        elif owners is not None and owners[fold(text)] <= (text in was_right) and _respells(text, rendering):
            reject.append(text)
    return replace(decision, accept=tuple(accept), reject=tuple(reject))


def _respells(text: str, rendering: str) -> bool:
    """Whether the rendering can stand in a word's place, with no affix to lose."""
    word, plain = fold(text), fold(rendering)
    edits = Levenshtein.editops(plain, word)
    has_affix = any(edit.tag == "insert" and edit.src_pos in (0, len(plain)) for edit in edits)
    return not has_affix and _ONE_WORD <= Levenshtein.normalized_similarity(word, plain) < 1
