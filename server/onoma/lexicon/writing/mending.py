"""Turning another spelling of a name into the chosen one, with the affixes that the word has."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA, Levenshtein, Postfix, Prefix

from onoma.core.text import fold, is_unspaced
from onoma.core.tokens import is_mark, is_small, key_of
from onoma.lexicon.forms.listed import VIRAMAS
from onoma.lexicon.forms.sounds import outline, romanise, undoubled
from onoma.lexicon.forms.variation import Relation, bare_word, distance, syllables
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.inflection import with_case_of, with_last_marks

_SHORTEST_STEM, _SHORTEST_REST = 3, 2
# So many letters that two words begin with are their stem, and so many more are no slip of spelling.
_A_STEM, _AN_AFFIX = 6, 3
# Two stems that are more alike than this are spellings of one word.
_NEAR = 0.5
_HAN = regex.compile(r"\p{Han}")


class _Cut(NamedTuple):
    prefix: str
    stem: str
    suffix: str


class Mender:
    def __init__(self, renderings: Renderings) -> None:
        self._renderings, self._grammar = renderings, renderings.grammar
        self._edges = renderings.survey.edges

    def mend(self, word: str, plain: str, commoner: Sequence[str] = ()) -> str | None:
        """None if an affix might be lost. `commoner` are spellings of which the word may be a form."""
        if is_unspaced(word) or is_unspaced(plain):
            return _without_spaces(word, plain)
        cut = self._cut(word, plain)
        if self._may_lack_a_prefix(word, plain) or (cut.suffix and _takes_a_vowel_sign(cut.stem, plain)):
            return word
        if not cut.suffix and not self._edges.ends_change and self._has_another_ending(cut.stem, plain):
            return word
        if len(bare_word(cut.stem)) - len(bare_word(plain)) >= _AN_AFFIX:
            return None
        if not self.is_near(word, plain):
            return self._replaced(word, plain, commoner)
        if not cut.prefix and self._edges.starts_change and bare_word(word)[0] != bare_word(plain)[0]:
            return None
        if not cut.prefix and self._begins_with_a_prefix(cut.stem, plain):
            prefix = syllables(cut.stem)[0]
            cut = _Cut(prefix, cut.stem.removeprefix(prefix), cut.suffix)
        if cut.prefix and self._has_a_prefix_too(plain, cut.stem):
            return None
        new = plain if _ends_alike(cut.stem, plain) else self._with_ending(cut, plain, commoner)
        if new is None or ((self._edges.ends_change or cut.suffix) and self._spoils_the_ending(cut, new)):
            return None
        mended = with_last_marks(word, _cased(cut, new))
        if key_of(mended) == key_of(word) and not word[1:2].isupper():
            # Optional marks are the place's to decide.
            return word
        if len(cut.suffix) >= _AN_AFFIX and bare_word(cut.stem) == _unaccented(new) != bare_word(new):
            # A long ending may take the stress, and with it the accent: Madián, Madianitas.
            return word
        if is_small(key_of(word)) and cut.suffix and not cut.prefix and _distance(cut.stem, plain):
            # It is derived from the name, as an adjective is.
            return word
        return None if self._edges.ends_change and self._remakes_the_end(cut, mended) else mended

    def is_near(self, word: str, plain: str) -> bool:
        """Whether it spells the same word, as against being another word for the name."""
        return likeness(self._cut(word, plain).stem, plain) > _NEAR

    def has_affix(self, word: str, other: str) -> bool:
        """Whether a word is another spelling of the name, with an affix of this draft."""
        prefix, _, suffix = map(bare_word, self._cut(word, other))
        is_learned = self._edges.is_prefix(prefix) and self._edges.is_added(suffix)
        return bool(prefix or suffix) and is_learned and self.is_near(word, other)

    def is_inner_slip(self, word: str, form: str) -> bool:
        """One that no affix explains, and that is not in the last two letters, where endings differ."""
        ours, its = bare_word(word), bare_word(form)
        is_inner = is_slip_of(word, form) and ours[-2:] == its[-2:] and not is_unspaced(word)
        return is_inner and self._grammar.relate(its, ours) is Relation.SLIP

    def may_be_derived(self, word: str, other: str) -> bool:
        """Whether they have one stem and unlike endings, as a land and its people do: Media, Medes."""
        ours, its = bare_word(word), bare_word(other)
        stem = Prefix.similarity(ours, its)
        is_added = its.startswith(ours) and self._edges.is_added(its[stem:])
        return stem >= _SHORTEST_STEM and ours[-1] != its[-1] and (is_added or distance(ours, its) > 1)

    def without_prefix(self, plain: str, spellings: Sequence[str]) -> str:
        """A rendering may have one, such as an article. A capital or another spelling shows it."""
        places = range(len(plain) - _SHORTEST_REST, 0, -1)
        starts = [at for at in places if not is_mark(plain[at]) and bare_word(plain[:at])]
        for at in starts if self._edges.starts_change else ():
            if plain[at].isupper() and not plain[:at].isupper():
                return plain[at:]
        # Where names keep their first letters, a slip in those is no other prefix.
        has_prefixes = self._edges.starts_change or not self._renderings.survey.habits.cased
        words = [bare_word(each) for each in spellings]
        for at in starts if has_prefixes else ():
            prefix, rest = bare_word(plain[:at]), bare_word(plain[at:])
            if len(rest) < _SHORTEST_REST:
                continue
            others = (word.partition(rest)[0] for word in words if rest in word)
            if self._edges.is_prefix(prefix) and any(
                len(prefix) > 1 or self._grammar.is_prefix(each)
                for each in others
                # What two spellings share may be the name's own.
                if not each.endswith(prefix) and not (each and prefix.endswith(each))
            ):
                return with_case_of(plain, plain.lower(), plain[at:])
        return plain

    def _may_lack_a_prefix(self, word: str, plain: str) -> bool:
        """Without capitals, nothing shows that the rendering's first letters belong to the name."""
        has_prefixes = len(self._grammar.prefixes) > 1 and not self._renderings.survey.habits.cased
        return has_prefixes and bare_word(plain).find(bare_word(word)[:-1]) > 0

    def _begins_with_a_prefix(self, stem: str, plain: str) -> bool:
        """Though it stands where the name has a letter, it is not like that one and not the next."""
        first, is_unlike = bare_word(stem)[0], _sounds(stem)[:1] != _sounds(plain)[:1]
        return is_unlike and first not in bare_word(plain)[:2] and self._edges.is_prefix(first)

    def _has_a_prefix_too(self, plain: str, stem: str) -> bool:
        """The rendering may have one, if the draft never has the name without."""
        name, word = bare_word(plain), bare_word(stem)
        return name[0] != word[:1] == name[1:2] and self._edges.is_prefix(name[0])

    def _remakes_the_end(self, cut: _Cut, new: str) -> bool:
        """A stem's last letters may be a derivation, or bend to the ending. Only a known word shows not."""
        word = "".join(cut)
        if Postfix.similarity(bare_word(word), bare_word(new)) >= len(bare_word(cut.suffix)) + 2:
            return False
        is_known = key_of(new) in self._renderings.lexicon.forms
        return not (is_known and _sounds(word) == _sounds(new)) and new != word

    def _spoils_the_ending(self, cut: _Cut, new: str) -> bool:
        """Whether an ending was taken for the last letters of the stem, in the word or in the name."""
        stem, name = bare_word(cut.stem), bare_word(new)
        longer, other, least = (name, stem, 1) if cut.suffix else (stem, name, 2)
        if cut.suffix and len(name) <= len(stem):
            return False
        return any(
            self._grammar.is_suffix(longer[at:])
            and not other.endswith(longer[at:])
            and (not cut.suffix or _distance(longer[:at], other) <= _distance(longer, other))
            for at in range(_SHORTEST_STEM, len(longer) - least + 1)
        )

    def _has_another_ending(self, word: str, plain: str) -> bool:
        """The rendering may have an ending too, if the draft never has the name without one."""
        letters = bare_word(word)
        shared = Prefix.similarity(letters, bare_word(plain))
        ending = letters[shared:]
        is_ending = len(ending) >= _AN_AFFIX or (len(ending) > 1 and self._grammar.is_suffix(ending))
        replaces_one = len(ending) > 1 and shared == len(bare_word(plain)) - 1
        return (replaces_one or (shared >= _A_STEM and is_ending)) and not _ends_alike(word, plain)

    def _replaced(self, word: str, plain: str, commoner: Sequence[str]) -> str | None:
        """For a word so unlike the rendering that only its edges show an affix."""
        letters, name = bare_word(word), bare_word(plain)
        endings = (letters[at:] for at in range(_SHORTEST_STEM, len(letters)))
        if self._edges.starts_change or self._edges.ends_change:
            return None
        if any(letters != base and letters.startswith(base) for base in map(bare_word, commoner)):
            return None
        if any(self._edges.is_added(each) and not name.endswith(each) for each in endings):
            return None
        starts = range(len(word) - _SHORTEST_STEM, 0, -1)
        prefixes = (word[:at] for at in starts if not name.startswith(bare_word(word[:at])))
        prefix = next((each for each in prefixes if self._edges.is_prefix(bare_word(each))), "")
        stem = word[len(prefix) :]
        if prefix and _sounds(stem)[:1] != _sounds(plain)[:1]:
            return None
        return _cased(_Cut(prefix, stem, ""), plain)

    def _with_ending(self, cut: _Cut, plain: str, commoner: Sequence[str]) -> str | None:
        """For a stem that ends otherwise than the rendering: in another case, or just in another spelling."""
        word = bare_word(cut.stem)
        if not self._edges.ends_change:
            bases = (base for base in map(bare_word, commoner) if _ends_alike(base, plain))
            is_known = key_of(plain[:-1] + cut.stem[-1]) in self._renderings.lexicon.forms
            has_its_end = is_known or _has_its_end(word, bare_word(plain))
            inflects = self._edges.is_ending(word[-1]) and (
                has_its_end or any(word[:-1] == base[:-1] for base in bases)
            )
            return plain[:-1] + cut.stem[-1] if inflects and not cut.suffix else plain
        forms = self._renderings.survey.paradigms.beside(plain)
        fitting = [form for form in forms if _ends_alike(form, word) and not cut.suffix]
        best = min(fitting, key=lambda form: (_distance(form, word), -forms[form]), default=None)
        return best if best and _distance(best, word) < _distance(plain, word) else None

    def _cut(self, word: str, plain: str) -> _Cut:
        """The stem that is most like the name, and of two such the one that leaves less to the affixes."""
        return min(
            self._cuts(word, plain),
            key=lambda cut: (_distance(cut.stem, plain), not _ends_alike(cut.stem, plain), -len(cut.stem)),
        )

    def _cuts(self, word: str, plain: str) -> Iterator[_Cut]:
        """An affix has no letter that answers to one of the name's.

        It is one that other names have, unless the stem beside it is all but the name itself.
        """
        name, whole = bare_word(plain), _distance(word, plain)
        joints = [at for at in range(len(word) + 1) if at == len(word) or not is_mark(word[at])]
        yield _Cut("", word, "")
        for start, end in (
            (a, b) for a in joints for b in joints if b - a >= min(_SHORTEST_STEM, len(plain))
        ):
            cut = _Cut(word[:start], word[start:end], word[end:])
            prefix, stem, suffix = map(bare_word, cut)
            changes = _distance(stem, name)
            if not (cut.stem[0].isalpha() and stem) or changes + len(prefix + suffix) > whole:
                continue
            # An ending does not repeat the name's own, and one letter follows only the name's last.
            repeats = suffix == name[-1] or _has_its_end(stem + suffix, name)
            if suffix and changes and (repeats or (len(suffix) == 1 and stem[-1] != name[-1])):
                continue
            is_sure = likeness(stem, name) >= 2 / 3 and self._grammar.is_learned
            starts = is_sure and stem[0] == name[0] and (len(prefix) > 1 or not changes)
            joint = 1 if len(suffix) >= _AN_AFFIX else 2
            ends = is_sure and stem[-joint:] == name[-joint:] and (len(suffix) > 1 or not changes)
            # A capital or an apostrophe shows the joint.
            starts |= self._edges.is_prefix(prefix) or (cut.stem[0].isupper() and not word.isupper())
            ends |= self._grammar.is_suffix(suffix) and stem[-2:] == name[-2:]
            ends |= self._edges.is_ending(suffix) or not (cut.suffix[:1].isalpha() and suffix)
            if starts and ends:
                yield cut


def _without_spaces(word: str, plain: str) -> str | None:
    """Where the name ends is a guess there, so a longer or a shorter string may have another word in it."""
    if plain in word or word in plain:
        return word
    if _HAN.search(word) and not is_slip_of(word, plain):
        # A character is a word as often as a syllable, so one more or fewer at an end may be the neighbour's.
        is_as_long = len(bare_word(word)) == len(bare_word(plain))
        return plain if is_as_long and likeness(romanise(word), romanise(plain)) > _NEAR else None
    return plain if abs(len(word) - len(plain)) <= 1 else None


def _takes_a_vowel_sign(stem: str, plain: str) -> bool:
    """An ending that begins with a vowel writes it on the name's last consonant, in the place of a virama."""
    ours, name = bare_word(stem), bare_word(plain).rstrip(VIRAMAS)
    return ours[:-1] == name and is_mark(ours[-1]) and not is_mark(name[-1])


def is_slip_of(word: str, form: str) -> bool:
    """One change apart, and not in a first or last letter, which may be an affix."""
    ours, its = bare_word(word), bare_word(form)
    keeps_its_end = ours[-1:] == its[-1:] or sorted(ours) == sorted(its)
    return distance(ours, its) == 1 and ours[:1] == its[:1] and keeps_its_end


def likeness(one: str, other: str) -> float:
    return OSA.normalized_similarity(bare_word(one), bare_word(other))


def _cased(cut: _Cut, new: str) -> str:
    prefix, stem, suffix = cut
    if stem.isupper() and len(stem) > 1:
        new = new.upper()
    elif prefix[-1:].isalpha() and stem[0].islower():
        new = new[0].lower() + new[1:]
    elif stem[0].isupper() and new.islower():
        new = new[0].upper() + new[1:]
    return prefix + new + suffix


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", bare_word(word)).replace("\u0301", ""))


def _sounds(word: str) -> str:
    return undoubled(outline(romanise(word)))


def _has_its_end(word: str, name: str) -> bool:
    """But for the last letter."""
    return word[-3:-1] == name[-3:-1]


def _distance(one: str, other: str) -> int:
    return Levenshtein.distance(bare_word(one), bare_word(other))


def _ends_alike(one: str, other: str) -> bool:
    return fold(one)[-1:] == fold(other)[-1:]
