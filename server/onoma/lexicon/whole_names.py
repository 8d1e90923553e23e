"""A name as people know it: David is one, though Hebrew and Greek each have an id for him."""

from collections import Counter
from collections.abc import Iterable, Sequence

from onoma.core.tokens import key_of
from onoma.lexicon.links import Profile, Spelling
from onoma.lexicon.renderings import Renderings
from onoma.scripture.bearers import one_name


def ids_of(renderings: Renderings, concept: str) -> list[str]:
    """A name's ids, less those that the table treats otherwise than this one."""
    decisions = renderings.table.decisions
    if not renderings.concept(concept).lemma or len(ids := one_name(concept)) == 1:
        return [concept]
    ignored = {id_ for id_ in ids if id_ in decisions and decisions[id_].ignore}
    kept = [id_ for id_ in ids if (id_ in ignored) == (concept in ignored)]
    chosen = {id_: decisions[id_].rendering if id_ in decisions else None for id_ in kept}
    if len(set(chosen.values()) - {None}) > 1:
        return [id_ for id_ in kept if chosen[id_] == chosen[concept]]
    return kept


def by_name(renderings: Renderings, concepts: Iterable[str]) -> list[list[str]]:
    """These ids, with those of one name together."""
    wanted = dict.fromkeys(concepts)
    names = {ids[0]: ids for ids in (ids_of(renderings, concept) for concept in wanted)}
    return [[id_ for id_ in ids if id_ in wanted] for ids in names.values()]


def whole_name(renderings: Renderings, concept: str) -> Profile:
    """The profile of all the ids of a name that the draft has, under this one."""
    ids = [id_ for id_ in ids_of(renderings, concept) if id_ == concept or renderings.coverage(id_)[1]]
    return joined(renderings, list(map(renderings.profile, ids)))._replace(
        concept=renderings.concept(concept)
    )


def joined(renderings: Renderings, profiles: Sequence[Profile]) -> Profile:
    """One profile for the ids of a name. A second spelling of one bearer is a rival under any of them."""
    if len(profiles) == 1:
        return profiles[0]
    lead = max(profiles, key=lambda each: (each.decided, sum(form.uses for form in each.spellings)))
    uses, as_rival = Counter[str](), Counter[str]()
    for profile in profiles:
        departs = profile is not lead and _departs(renderings, profile, lead)
        for text, times, is_rival in profile.spellings:
            uses[text] += times
            as_rival[text] += times * (
                is_rival or (departs and _is_respelled(renderings, profile, text, lead))
            )
    right = {form.text for form in lead.spellings if not form.rival}
    return lead._replace(
        concept=profiles[0].concept,
        decided=all(each.decided for each in profiles),
        spellings=tuple(
            Spelling(text, times, 2 * as_rival[text] > times and text not in right)
            for text, times in uses.most_common()
        ),
        rendered=sum(each.rendered for each in profiles),
        expected=sum(each.expected for each in profiles),
    )


def _departs(renderings: Renderings, profile: Profile, lead: Profile) -> bool:
    """Whether an id has a spelling of its own. If it has the name's, its other forms are judged already."""
    usual = (form.text for form in renderings.right_forms(profile.concept.id)[:1])
    return not profile.decided and all(_is_respelled(renderings, profile, text, lead) for text in usual)


def _is_respelled(renderings: Renderings, profile: Profile, text: str, lead: Profile) -> bool:
    """Whether a word is for someone whom the leading id has too, and is no form of that id's spelling."""
    concept, key, namesakes = profile.concept.id, key_of(text), renderings.survey.namesakes
    right = renderings.right_forms(lead.concept.id)
    if not right or any(namesakes.are_kin(form.key, key) for form in right):
        return False
    return renderings.is_mostly_a_name(key) and not namesakes.users(concept, key).isdisjoint(
        namesakes.users(lead.concept.id) or namesakes.users(concept, key)
    )
