"""The wording of findings."""

from collections.abc import Callable

from onoma.core.model import Code, Finding, Reason
from onoma.core.text import fold
from onoma.lexicon.links import Profile
from onoma.messages.language import Texts, tr
from onoma.messages.names import introduced, name_in_sentence
from onoma.scripture.bearers import Bearer, bearer_of, called, known_bearer

_ABSENT = "{name} is in the source but not here."
_ADDED = "{name} is here but not in the source."
_MESSAGES = Texts(
    {
        (Code.MISSING, None): _ABSENT,
        (Code.MISSING, Reason.REPEATED): "{name} is here fewer times than in the source.",
        (Code.MISSING, Reason.MOVED): "{name} has moved to a verse next to this one.",
        (Code.MISSING, Reason.NEARBY): f"{_ABSENT} It was given just before.",
        (Code.MISSING, Reason.HABIT): f"{_ABSENT} The draft often does without it: choose a rendering, "
        "accept the words that stand for it, or stop checking it.",
        (Code.INSERTED, None): _ADDED,
        (Code.INSERTED, Reason.REPEATED): "{name} is here more times than in the source.",
        (Code.INSERTED, Reason.MOVED): "{name} has moved here from a verse next to this one.",
        (Code.INSERTED, Reason.BRACKETED): f"{_ADDED} It stands in brackets.",
        (Code.INSERTED, Reason.NEARBY): f"{_ADDED} The source has it nearby.",
        (
            Code.INSERTED,
            Reason.MEANT,
        ): "{name} is named here, where the source refers to them without the name.",
        (Code.INSERTED, Reason.NOT_MEANT): f"{_ADDED} The verse does not refer to them.",
        (Code.INSERTED, Reason.NOT_IN_SECTION): "{name} is in this heading, but not in its section.",
        (Code.WRONG, Reason.NOT_MEANT): '"{found}" is supplied here, but the verse refers to {name}.',
        (Code.WRONG, None): '"{found}" stands where the source has {name}.',
        (Code.WRONG, Reason.OUTRANKED): '"{found}" is not how the team renders {name}.',
        (Code.WRONG, Reason.OUTVOTED): '"{found}" is not how the rest of the draft renders {name}.',
        (Code.WRONG, Reason.NAMESAKE): '"{found}" is how the draft spells {other}. This is {bearer}.',
        (Code.MISSPELLED, None): '"{found}" looks like a misspelling of {name}.',
        (Code.MISSPELLED, Reason.RIVAL): '"{found}" is another spelling of {name}.',
        (Code.REJECTED, None): 'The team has ruled out "{found}" for {name}.',
        (Code.REJECTED, Reason.INFLECTED): '"{found}" looks like a form of "{other}", '
        "which the team has ruled out for {name}.",
        (Code.MISSING, Reason.GUESSED): "{name} is in the source, and nothing here seems to render it.",
        (Code.INSERTED, Reason.GUESSED): '"{found}" looks like a name that the source does not have.',
        (Code.WRONG, Reason.GUESSED): '"{found}" seems to stand where the source has {name}.',
        (Code.MISSPELLED, Reason.GUESSED): '"{found}" may be a wrong form of the source\'s {name}.',
        (Code.UNTRANSLATED, Reason.GUESSED): '"{found}" is copied from the source, and may need translating.',
        (Code.UNTRANSLATED, None): '"{found}" is copied from the source.',
        (Code.UNTRANSLATED, Reason.ENGLISH): '"{found}" is the English spelling of {name}.',
    }
)


def message(finding: Finding, profile_of: Callable[[str], Profile]) -> str:
    if finding.times:
        habit = tr("Only the first of {count} such places in this file is a warning.", count=finding.times)
        return f"{message(finding._replace(times=0), profile_of)} {habit}"
    if finding.reason is Reason.COPIED:
        return tr("This is a copy of the source, so none of its names counts as rendered.")
    if finding.reason is Reason.GUESSED:
        what = _MESSAGES[finding.code, finding.reason].format(
            name=finding.name and finding.name.word, found=finding.found
        )
        elsewhere = tr('Elsewhere the draft has "{rendering}".', rendering=finding.expected)
        return f"{what} {elsewhere}" if finding.expected else what
    profile = profile_of(finding.concept)
    concept, bearer = profile.concept, bearer_in(finding)
    if bearer and finding.reason is Reason.NAMESAKE:
        template = _MESSAGES[finding.code, finding.reason]
        other = introduced(known_bearer(finding.other))
        return template.format(found=finding.found, other=other, bearer=introduced(bearer))
    if bearer and concept.id in bearer.concepts and (english := called(bearer, concept.id)) != concept.name:
        concept = concept._replace(name=english)
    if bearer and not profile.decided and (concept != profile.concept or concept.id not in bearer.concepts):
        # The name's usual rendering may be another bearer's.
        profile = profile._replace(rendering=finding.expected)
    word = (finding.name and finding.name.word) or concept.lemma
    shown = name_in_sentence(profile, concept.name)
    name = f"{shown} ({word})" if word and word != shown else shown
    what = _MESSAGES[finding.code, finding.reason].format(name=name, found=finding.found, other=finding.other)
    if finding.code in (Code.MISSPELLED, Code.WRONG) and _is_the_guess(finding.found, profile):
        meant = tr('It may be meant for "{rendering}".', rendering=finding.expected)
        return f"{what} {meant}" if finding.expected else what
    return f"{what} {_how_rendered(profile)}"


def _is_the_guess(word: str | None, profile: Profile) -> bool:
    """Of spellings that are all in doubt, one is still the guessed rendering. It is no model for itself."""
    return bool(word) and not profile.decided and fold(word or "") == fold(profile.rendering or "")


def bearer_in(finding: Finding) -> Bearer | None:
    """Whom the source names at a finding, if that bearer is listed."""
    bearer = bearer_of(finding.name) if finding.name else None
    return bearer if bearer and bearer.description else None


def _how_rendered(profile: Profile) -> str:
    if profile.decided:
        return tr('The chosen rendering is "{rendering}".', rendering=profile.rendering)
    if profile.rendering is None:
        return tr("No rendering of it is known yet.")
    return tr('The draft\'s usual rendering is "{rendering}".', rendering=profile.rendering)
