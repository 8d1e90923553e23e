"""Which bearers of one name a draft spells apart, as English does Judah and Judas."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from onoma.core.memo import OwnMemo
from onoma.core.text import is_unspaced
from onoma.lexicon.forms.differences import difference
from onoma.lexicon.forms.variation import NAMES_FOR_AFFIX, bare
from onoma.lexicon.lexicon import Lexicon, Use
from onoma.scripture.bearers import any_bearer, called, known_bearer, same_name

# A spelling is foreign to a bearer if this share of their uses is of other ones.
_MOSTLY = 0.75
# Fewer uses may be one slip, made twice.
_A_HABIT = 3
# The share of a frequent bearer's uses that may all be mistakes.
_SELDOM = 0.03
# The uses of a form that show whom it is for, and the share of them that may be for someone else.
_FREQUENT, _HARDLY_EVER = 10, 0.15


class Namesakes:
    """Forms are keys, bearers are ids, and a concept is any bundled id of the name."""

    def __init__(self, lexicon: Lexicon, guesses: Mapping[str, Mapping[str, Use]], inflects: bool) -> None:
        self._changes, self._guesses, self._inflects = lexicon.changes, guesses, inflects
        self._forms, self._bearers = lexicon.forms, OwnMemo(self._count_bearers)
        self._usage, self._kin = OwnMemo(self._gather), OwnMemo(self._compare)

    def forms(self, concept: str, bearer: str) -> Counter[str]:
        """What the draft calls a bearer, under any id of the name."""
        return self._usage[same_name(concept)].get(bearer) or Counter()

    def users(self, concept: str, key: str | None = None) -> set[str]:
        """The bearers that the draft has under this very id, in one form or in any."""
        uses = self._guesses.get(concept, {}).items()
        return {each for form, use in uses if key in (None, form) for each, _ in by_bearer(concept, use)}

    def are_kin(self, one: str, other: str) -> bool:
        """Whether two forms are one spelling, with affixes that the draft has on other names too."""
        return one == other or self._kin[one, other]

    def owner(self, concept: str, bearer: str, key: str) -> str | None:
        """The other bearer to whom a form belongs, if the draft has another spelling for this one."""
        ours, usage = self.forms(concept, bearer), self._usage[same_name(concept)]
        users = {other: theirs for other, theirs in usage.items() if other != bearer and theirs[key]}
        if not users or max(ours.values(), default=0) < 2 or (share := self._share(ours, key)) > 1 - _MOSTLY:
            return None
        if share * ours.total() > max(_A_HABIT - 0.5, _SELDOM * ours.total()):
            # So often, it is this bearer's second spelling.
            return None
        owners = [
            other
            for other, theirs in users.items()
            if theirs.total() > 1 and self._share(theirs, key) > 1 / 2
            if self.are_apart(concept, bearer, other)
        ]
        if any(_trade_names(concept, bearer, other) for other in owners):
            return None
        return max(owners, key=lambda other: self.forms(concept, other).total(), default=None)

    def are_apart(self, concept: str, bearer: str, other: str) -> bool:
        """Whether each has a spelling that the other hardly ever has, and that is no mere slip."""
        ours, theirs = self.forms(concept, bearer), self.forms(concept, other)
        return (
            bool(ours and theirs)
            and self._share(ours, _usual(theirs)) <= 1 - _MOSTLY
            and self._share(theirs, _usual(ours)) <= 1 - _MOSTLY
            # A name with many spellings has a small share even of its usual one.
            and _usual(ours) != _usual(theirs)
            and self._is_meant(concept, bearer, other)
            and self._is_meant(concept, other, bearer)
        )

    def are_alike(self, concept: str, bearer: str, other: str) -> bool:
        theirs = self.forms(concept, other)
        return bool(theirs) and self.is_called(concept, bearer, _usual(theirs))

    def apart_from(self, concept: str, bearer: str) -> list[str]:
        usage = self._usage[same_name(concept)]
        return [other for other in usage if self.are_apart(concept, bearer, other)]

    def is_called(self, concept: str, bearer: str, key: str) -> bool:
        """Whether a form is a bearer's usual spelling."""
        forms = self.forms(concept, bearer)
        return bool(forms) and self.are_kin(key, _usual(forms))

    def is_set_apart(self, concept: str, key: str, usual: str) -> bool:
        """Whether a form is only for bearers whom the draft spells apart from those of the usual form."""
        usage = self._usage[same_name(concept)]
        if len(usage) < 2:
            return False
        main = max(usage, key=lambda bearer: (usage[bearer][usual], usage[bearer].total()))
        users = [bearer for bearer, forms in usage.items() if forms[key]]
        own = [
            bearer
            for bearer in users
            if self.is_called(concept, bearer, key) and self.are_apart(concept, bearer, main)
        ]
        # It may also have been put in the others' place, which is a finding there.
        return bool(own) and all(bearer in own or self.owner(concept, bearer, key) for bearer in users)

    def _is_meant(self, concept: str, bearer: str, other: str) -> bool:
        """Whether a bearer's spelling is a habit, or sets them apart where English does so too."""
        usage = self._usage[same_name(concept)]
        key = _usual(usage[bearer])
        if sum(forms[key] for forms in usage.values()) >= _A_HABIT:
            return True
        english = _english(concept, bearer)
        alike = sum(
            (forms for each, forms in usage.items() if _english(concept, each) == english), Counter[str]()
        )
        return english != _english(concept, other) and 2 * self._share(alike, key) > 1

    def _share(self, forms: Counter[str], key: str) -> float:
        return sum(times for form, times in forms.items() if self.are_kin(form, key)) / forms.total()

    def _compare(self, keys: tuple[str, str]) -> bool:
        one, other = map(bare, keys)
        is_longer = one in other or other in one
        if one == other or (is_longer and is_unspaced(one)):
            return True
        # Where names hardly inflect, one ending in place of another is a different spelling.
        may_be_grammar = is_longer or (self._inflects and not self._go_by_bearer(*keys))
        return may_be_grammar and difference(self._changes, one, other).names >= NAMES_FOR_AFFIX

    def _go_by_bearer(self, *keys: str) -> bool:
        """Whether two frequent forms are hardly ever for the same bearer, as two cases would be."""
        one, other = map(self._bearers.__getitem__, keys)
        fewer = min(one.total(), other.total())
        return fewer >= _FREQUENT and (one & other).total() <= _HARDLY_EVER * fewer

    def _count_bearers(self, key: str) -> Counter[str]:
        count = Counter[str]()
        for concept, use in self._forms[key].uses.items() if key in self._forms else ():
            count.update(dict(by_bearer(concept, use)))
        return count

    def _gather(self, ids: tuple[str, ...]) -> dict[str, Counter[str]]:
        usage: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for concept in ids:
            for key, use in self._guesses.get(concept, {}).items():
                for bearer, times in by_bearer(concept, use) if use.is_sure else ():
                    usage[bearer][key] += times
        return dict(usage)


def by_bearer(concept: str, use: Use) -> Iterator[tuple[str, int]]:
    """A form's uses for each bearer. The lexicon leaves out the only one."""
    yield from use.bearers.items()
    if (rest := use.times - sum(use.bearers.values())) > 0:
        yield any_bearer(concept).id, rest


def _trade_names(concept: str, *bearers: str) -> bool:
    """Whether the source itself has a second name for both, as each King Joash is also Jehoash."""
    one, other = (set(known_bearer(bearer).concepts) for bearer in bearers)
    return bool((one & other).difference(same_name(concept)))


def _usual(forms: Counter[str]) -> str:
    return max(forms, key=forms.__getitem__)


def _english(concept: str, bearer: str) -> str:
    return called(known_bearer(bearer), concept)
