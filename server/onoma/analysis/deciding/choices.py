"""Which entries of the table one choice makes: it reaches every id of a name, and no bearer spelled apart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from onoma.core.tokens import key_of
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.whole_names import ids_of
from onoma.scripture.bearers import called, known_bearer, one_name, same_name, usual_bearer
from onoma.table.layers import free_id
from onoma.table.table import Decision


class Choice(NamedTuple):
    concept: str
    # Empty for what is guessed under each id.
    rendering: str = ""
    # The id of whom the user pointed at, and whether it is for nobody else.
    bearer: str = ""
    only: bool = False


def entries_for(renderings: Renderings, choice: Choice) -> list[Decision]:
    """An entry with a bearer and no rendering keeps that bearer out of the choice."""
    concept, rendering, bearer, only = choice
    if not rendering:
        return list(_as_guessed(renderings, concept))
    own = renderings.table.decisions.get(concept)
    if only and bearer:
        ids = [id_ for id_ in same_name(renderings.bundled(concept)) if id_ in known_bearer(bearer).concepts]
        return [_for_bearer(renderings, id_, bearer, rendering) for id_ in ids]
    if own and own.of and own.whom:
        return entries_for(renderings, Choice(concept, rendering, own.whom.id, only=True))
    if not renderings.concept(concept).lemma or (own and own.of):
        return [Decision(concept, rendering)]
    # An id that was decided by itself stays as it is.
    free = (None, own and own.rendering, rendering)
    ids = [id_ for id_ in ids_of(renderings, concept) if _chosen(renderings, id_) in free]
    bearer = bearer or _likeliest(renderings, concept, rendering)
    entries = [entry for id_ in ids for entry in _under(renderings, id_, bearer, rendering)]
    return entries or [Decision(concept, rendering)]


def bearers_in_draft(renderings: Renderings, concept: str) -> Counter[str]:
    """The listed bearers under any id of a name, with how often the draft names each."""
    namesakes, concept = renderings.survey.namesakes, renderings.bundled(concept)
    if not renderings.concept(concept).lemma:
        return Counter()
    users = sorted({each for id_ in one_name(concept) for each in namesakes.users(id_)})
    return Counter(
        {each: namesakes.forms(concept, each).total() for each in users if known_bearer(each).description}
    )


def _as_guessed(renderings: Renderings, concept: str) -> Iterator[Decision]:
    for id_ in ids_of(renderings, concept):
        if not renderings.is_decided(id_) and (guess := renderings.profile(id_).rendering):
            yield Decision(id_, guess)
            entries = entries_for(renderings, Choice(id_, guess))
            yield from (each for each in entries if each.of == id_ and not each.rendering)


def _likeliest(renderings: Renderings, concept: str, rendering: str) -> str:
    """Who is meant by a choice that points at nobody: whoever has that spelling, else the best known."""
    drafted, usual, namesakes = (
        bearers_in_draft(renderings, concept),
        usual_bearer(concept),
        renderings.survey.namesakes,
    )

    def claim(bearer: str) -> tuple[bool, bool, int]:
        return namesakes.is_called(concept, bearer, key_of(rendering)), bearer == usual.id, drafted[bearer]

    return max([usual.id, *drafted], key=claim)


def _under(renderings: Renderings, concept: str, bearer: str, rendering: str) -> Iterator[Decision]:
    namesakes, main = renderings.survey.namesakes, usual_bearer(concept)
    taken = renderings.table.bearer_entries.get(concept, {})
    drafted = [each for each in sorted(namesakes.users(concept)) if known_bearer(each).description]
    apart = [each for each in drafted if namesakes.are_apart(concept, bearer, each)]
    if namesakes.forms(concept, main.id):
        is_anothers = namesakes.are_apart(concept, bearer, main.id)
    else:
        # The letter of Jude does not settle what to call Judas.
        is_anothers = called(known_bearer(bearer), concept) != called(main, concept) and bearer in drafted
    if is_anothers:
        for each in drafted:
            is_alike = each not in (*apart, *taken) and namesakes.are_alike(concept, bearer, each)
            if each == bearer or is_alike:
                yield _for_bearer(renderings, concept, each, rendering)
        return
    yield Decision(concept, rendering)
    if not renderings.is_decided(concept):
        yield from (_for_bearer(renderings, concept, each, None) for each in apart if each not in taken)


def _for_bearer(renderings: Renderings, concept: str, bearer: str, rendering: str | None) -> Decision:
    table = renderings.table
    if id_ := table.bearer_entries.get(concept, {}).get(bearer):
        return Decision(id_, rendering, of=concept, bearer=table.decisions[id_].bearer)
    # Two people who decide on one bearer write the same id.
    wanted = f"{concept}-{bearer.replace('@', '-').replace('#', '-')}"
    return Decision(free_id(wanted, set(table.decisions)), rendering, of=concept, bearer=bearer)


def _chosen(renderings: Renderings, concept: str) -> str | None:
    return renderings.table.decisions[concept].rendering if renderings.is_decided(concept) else None
