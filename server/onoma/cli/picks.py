"""What `--name` and `--bearer` point at."""

import re
from collections.abc import Iterable, Iterator

from onoma import scripture
from onoma.analysis.deciding.approval import has_rivals
from onoma.analysis.deciding.choices import Choice
from onoma.analysis.translation import Translation
from onoma.core.problems import InputError
from onoma.core.text import fold, words
from onoma.core.tokens import key_of
from onoma.lexicon.links import Profile, Spelling
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.whole_names import by_name, whole_name
from onoma.messages.names import shown_name
from onoma.scripture import terms
from onoma.scripture.bearers import Bearer, bearer_of, bearers_of, called, introduced, namesakes, one_name
from onoma.scripture.pins import pinned
from onoma.table.layers import for_scripture
from onoma.table.names_table import canonical_id, strongs_number
from onoma.table.places import Places
from onoma.table.table import Decision, tidy


def picked(translation: Translation, pick: str, whom: str | None) -> Iterator[Choice]:
    """The choices that NAME or NAME=SPELLING makes. What is decided so already makes none."""
    name, _, spelling = map(tidy, pick.partition("="))
    renderings = translation.linker.renderings
    concepts = [ids[0] for ids in by_name(renderings, named(translation, name))]
    profiles = [whole_name(renderings, concept) for concept in concepts]
    if not profiles:
        raise InputError(f'No name is called "{name}". `onoma names` lists them.')
    if renderings.correction(spelling) is not None:
        raise InputError(f'"{spelling}" is marked as wrong in Paratext\'s word list. Change that first.')
    if whom is not None:
        yield _for_one_bearer(translation, concepts, name, spelling, whom)
        return
    if spelling:
        # English calls the people of Jerusalem after it, and a translation may have a word for them.
        profiles = [each for each in profiles if each.concept.kind != "group"] or profiles
    if spelling and len(profiles) > 1 and any(each.rendering for each in profiles):
        attested = [each for each in profiles if any(form.text == spelling for form in each.spellings)]
        if not attested:
            ids = ", ".join(f"{each.concept.id} ({each.rendering})" for each in profiles)
            raise InputError(f'Several names are called "{name}". Give one of their ids: {ids}.')
        profiles = attested
    for profile in profiles:
        concept = profile.concept.id
        if bearer := _known_as(renderings, concept, name):
            yield Choice(concept, spelling or _guess_for(renderings, concept, bearer), bearer.id)
        elif renderings.is_decided(concept) and spelling not in ("", profile.rendering):
            entry = translation.table.decisions[concept]
            message = f'{name} is already decided as "{profile.rendering}". Change it here.'
            raise InputError(message, entry.path, entry.line)
        elif profile.decided:
            continue
        elif not spelling and (has_rivals(profile) or not profile.rendering):
            found = f"is spelled {spellings(profile)}" if profile.spellings else "has no guess"
            raise InputError(f'{name} {found}. Choose with --name "{name}=SPELLING".')
        else:
            yield Choice(concept, spelling)


def spellings(profile: Profile, others: Iterable[Spelling] = ()) -> str:
    listed = {profile.rendering, *(form.text for form in others)}
    return counts(form for form in profile.spellings if form.rival or form.text in listed)


def counts(forms: Iterable[Spelling]) -> str:
    return ", ".join(f"{form.text} ({form.uses})" for form in forms)


def named(translation: Translation, name: str) -> list[str]:
    """The concepts that have this id, else this source form, else this spelling in the draft."""
    linker = translation.linker
    if (concept := canonical_id(name)) in translation.catalogue:
        return [concept]
    profiles, wanted = list(map(linker.profile, linker.concepts())), fold(name)
    if named := [each for each in profiles if wanted in (fold(each.concept.name), fold(each.concept.lemma))]:
        return [each.concept.id for each in named]
    uses = {
        each.concept: form.uses
        for each in profiles
        for form in each.spellings[::-1]
        if fold(form.text) == wanted
    }
    if not uses and (as_shown := [each.concept.id for each in profiles if wanted == fold(shown_name(each))]):
        return as_shown
    if not uses and translation.identity.scripture:
        # It is not drafted yet, or is a key term that nobody has listed.
        bundled = scripture.catalogue()
        entry = Decision(concept, source=() if strongs_number(name) else (name,))
        ids = (each.id for each in for_scripture([entry], bundled))
        return [id for id in ids if id in bundled or terms.concept(id)]
    # A related name may borrow the word now and then. Only the name that it mostly renders is meant.
    usual = max(uses, key=uses.__getitem__, default=None)
    return [each.id for each in uses if usual and each.name == usual.name]


def _known_as(renderings: Renderings, concept: str, name: str) -> Bearer | None:
    """The bearer whom a name singles out, as "Jude" does among those of Judas's id."""
    known = renderings.concept(concept)
    if concept != renderings.bundled(concept):
        return None
    if not known.lemma or canonical_id(name) == concept or fold(name) in map(fold, (known.name, known.lemma)):
        return None
    bearers, usual = namesakes(concept), key_of(renderings.profile(concept).rendering or "")
    is_apart = renderings.survey.namesakes.is_set_apart(concept, key_of(name), usual)
    found = [each for each in bearers_of(concept) if fold(called(each, concept)) == fold(name)] or [
        each
        for each in bearers
        if is_apart and renderings.survey.namesakes.is_called(concept, each.id, key_of(name))
    ]
    return found[0] if found and len(bearers) > 1 else None


def _for_one_bearer(
    translation: Translation, concepts: list[str], name: str, spelling: str, whom: str
) -> Choice:
    renderings = translation.linker.renderings
    bundled = [renderings.bundled(each) for each in concepts if renderings.concept(each).lemma]
    bearers = {
        bearer: id_ for concept in bundled[::-1] for id_ in one_name(concept) for bearer in namesakes(id_)
    }
    if not bearers:
        raise InputError(f'"{name}" has no listed bearers. Leave out --bearer.')
    wanted = set(map(fold, words(whom)))
    standing = _standing_at(translation, whom, set(bundled))
    found = [each for each in bearers if each == pinned(whom) or each.id in standing] or [
        each for each in bearers if wanted and wanted <= set(map(fold, words(introduced(each))))
    ]
    if len(found) != 1:
        listed = "; ".join(f"{each.id} ({each.description})" for each in found or bearers)
        raise InputError(
            f'"{whom}" fits {"several bearers" if found else "no bearer"} of {name}. Give one of: {listed}.'
        )
    concept = bearers[found[0]]
    return Choice(concept, spelling or _guess_for(renderings, concept, found[0]), found[0].id, only=True)


def _standing_at(translation: Translation, reference: str, concepts: set[str]) -> set[str]:
    places = Places([reference])
    if places.unread or not re.search(r"\d[:.]\d", reference):
        return set()
    ids = {id_ for concept in concepts for id_ in one_name(concept)}
    return {
        bearer_of(name).id
        for draft in translation.drafts()
        for passage in draft.passages
        if passage.segment.verses and places.overlaps(passage.segment.verses)
        for name in passage.names
        if name.concept in ids
    }


def _guess_for(renderings: Renderings, concept: str, bearer: Bearer) -> str:
    forms = renderings.survey.namesakes.forms(concept, bearer.id)
    found = [Spelling(renderings.lexicon.forms[key].text, uses) for key, uses in forms.most_common()]
    if len(found) != 1:
        has = f"is spelled {counts(found)}" if found else "has no guess"
        raise InputError(f'{introduced(bearer)}, {has}. Choose with --name "{bearer.name}=SPELLING".')
    return found[0].text
