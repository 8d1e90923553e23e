"""Holding each linked word against the bearer who stands there."""

from onoma.core.memo import OwnMemo
from onoma.core.model import SourceName
from onoma.core.tokens import key_of
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.lexicon.renderings import Renderings


class Bearers:
    def __init__(self, renderings: Renderings) -> None:
        self._renderings = renderings
        self._owners = OwnMemo(self._owner)

    def told_apart(self, links: Links) -> Links:
        """One bearer's spelling in another's place does not render the name."""
        for index, mention in enumerate(links.mentions):
            name = mention.name
            owner = name and self._owners[name.concept, name.bearer, mention.text]
            if owner and not self._is_excused(mention, owner, links):
                mentions = list(links.mentions)
                mentions[index] = mention._replace(verdict=Verdict.OUTRANKED)
                links = links._replace(mentions=tuple(mentions))
        return links

    def _owner(self, use: tuple[str, str, str]) -> str | None:
        concept, bearer, word = use
        if not self._renderings.concept(concept).lemma:
            return None
        return self._renderings.other_bearer(SourceName(concept, 0, bearer=bearer), key_of(word))

    def _is_excused(self, mention: Mention, owner: str, links: Links) -> bool:
        """The draft may follow the source's own variant, or have two bearers in another order."""
        if mention.verdict not in (Verdict.RIGHT, Verdict.MISSPELLED) or (
            mention.name and mention.name.spelling
        ):
            return True
        names = (*links.absent, *(each.name for each in links.mentions if each.name))
        return owner in map(self._renderings.bearer, names)
