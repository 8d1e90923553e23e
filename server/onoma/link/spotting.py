"""Finding the words of a text that the concept table knows, before the source has a say."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from onoma.core.memo import OwnMemo
from onoma.core.text import fold, is_unspaced
from onoma.core.tokens import CLOSING_MARKS, LOWER, key_of, tokens_of
from onoma.lexicon.forms.stems import Stems
from onoma.lexicon.forms.variation import Relation, bare
from onoma.lexicon.judging import Judgement
from onoma.lexicon.lexicon import Form
from onoma.lexicon.links import Verdict
from onoma.lexicon.listed_cases import decided_stem, listed_stems
from onoma.lexicon.near_misses import NearMisses
from onoma.lexicon.renderings import Renderings
from onoma.link.matcher import Match, Matcher, Path

_LONGEST_PREFIX = 3
# The share of a word's uses that may stand far from its name before it counts as a common word.
_STRAY_SHARE = 0.1
_FEW_STRAYS, _FEW_USES = 4, 2
# In log odds.
_BETTER_SPELLED = 2
_AROUND_A_WORD = CLOSING_MARKS + "([“«¿¡—"

Readings = dict[str, Judgement]


class Spotter(Matcher[Judgement]):
    """Matches the table's forms and the learned ones. Its matches may overlap."""

    def __init__(self, renderings: Renderings) -> None:
        super().__init__(
            (form, decision.id, Judgement(verdict, True))
            for decision in renderings.table.decisions.values()
            for forms, verdict in ((decision.reject, Verdict.REJECTED), (decision.forms, Verdict.RIGHT))
            for form in forms
        )
        self.renderings, self._forms = renderings, renderings.lexicon.forms
        self._has_table = bool(self._entries)
        self._takes_any_affix = self._has_table and not renderings.grammar.is_learned
        self._longest_prefix = max(_LONGEST_PREFIX, *map(len, renderings.grammar.prefixes))
        self.near_misses = NearMisses(renderings)
        chosen = (fold(form) for decision in renderings.table.decisions.values() for form in decision.forms)
        self._unsplit = tuple(form for form in chosen if "'" in form)
        self._guess = OwnMemo(self._read_key)
        # A learned form of one token is found by its key.
        for words in renderings.survey.phrases:
            self._add(words)

    @property
    def manner(self) -> tuple[bool, ...]:
        """What the table says of how any word is read, whichever name it is."""
        return self._takes_any_affix, bool(self._wildcards), bool(self._beginnings), self._has_symbols

    def _read_chunk(self, chunk: str) -> tuple[Sequence[Match[Judgement]], Sequence[str], set[str]] | None:
        # Most chunks are a common word in small letters, which need not be taken apart to be passed over.
        word = chunk.strip(_AROUND_A_WORD)
        is_common = LOWER + word in self.renderings.lexicon.ordinary and word not in self._followers
        is_literal = not (self._wildcards or self._beginnings or self._has_symbols)
        if is_common and is_literal and "-" not in word and "'" not in word:
            return None
        return super()._read_chunk(chunk)

    def _read(self, text: str, paths: list[Path]) -> Sequence[Match[Judgement]]:
        guessed: list[Match[Judgement]] = []
        for start, end, key, free in tokens_of(text):
            if (guess := self._guess[key]) and not (self._unsplit and self._cuts_a_form(text, start, end)):
                whole = guessed[-1] if guessed and guessed[-1].end > start else None
                # With its hyphenated affix, a name is one word only if the draft has it so.
                may_part = free or (whole and whole.key not in self._forms)
                free = free or self._has_only_affixes(text, start, end)
                if whole and free and may_part and self._is_its_name(guess, whole):
                    guessed.pop()
                elif whole and not free and self.renderings.hides(_as_a_whole(whole), guess.readings):
                    continue
                guessed.append(Match(start, end, key, guess.readings, free and guess.free, guess.telling))
        if not paths:
            return guessed
        spans = {(match.start, match.end): match for match in guessed}
        joints = {words[0].start for _, words in paths} & {words[-1].end for _, words in paths}
        for _, words in paths:
            start, end = words[0].start, words[-1].end
            key = LOWER + words[0].label if is_unspaced(text[start]) else key_of(text[start:end])
            if key in self._forms and (guess := self._guess[key]) and (start, end) not in spans:
                # Two names may be written as one word.
                is_part = self.renderings.lexicon.marks_words and not joints.issuperset(words[0].inside)
                free = guess.free and not is_part
                spans[start, end] = Match(start, end, key, guess.readings, free, guess.telling)
        if self._has_table:
            listed = self._longest(text, paths)
            spans = {(each.start, each.end): each for each in self._beaten(text, paths, listed)} | spans
            self._overrule(spans, listed)
        return sorted(spans.values(), key=lambda match: (match.start, -match.end))

    def _beaten(
        self, text: str, paths: list[Path], listed: list[Match[Judgement]]
    ) -> Iterator[Match[Judgement]]:
        """Without spaces, a listed name may lose a letter to one that the word before it helps to spell."""
        won = {(match.start, match.end) for match in listed}
        for node, (word, *more) in paths if self._beginnings else ():
            if self._entries[node] and not more and word[:2] not in won and is_unspaced(word.label):
                alone = self._longest(text, [(node, (word,))])
                yield from (bound for match in alone if match.free and (bound := _if_asked_for(match)))

    def _cuts_a_form(self, text: str, start: int, end: int) -> bool:
        """Where the table has Ke'tar, the apostrophe of "Ke'tarin" begins no ending."""
        if fold(text[end : end + 1]) != "'":
            return False
        rest = fold(text[start:])
        return any(len(form) > end - start and rest.startswith(form) for form in self._unsplit)

    def _has_only_affixes(self, text: str, start: int, end: int) -> bool:
        """Whether what hyphens join to a name is grammar (u-Abrahama), and no other name (Beth-El)."""
        whole = next(token for token in tokens_of(text) if token.start <= start and end <= token.end)
        before, after = text[whole.start : start], text[end : whole.end]
        if "-" not in whole.key or fold(before).endswith("'"):
            return False
        grammar, ordinary = self.renderings.grammar, self.renderings.lexicon.ordinary
        has_capital = key_of(text[start:end])[0] != LOWER
        return all(
            is_affix(bare(key := key_of(affix)))
            or (key[0] == LOWER and (has_capital or key.replace("-", "") in ordinary))
            for affix, is_affix in ((before, grammar.is_prefix), (after, grammar.is_suffix))
        )

    def _is_its_name(self, part: Match[Judgement], whole: Match[Judgement]) -> bool:
        """Ruth is the name in "Ruth's", but a "Sa" that was once linked is not the name in "Sa'ul"."""
        if part.key in self._forms and whole.key in self._forms:
            ours, its = (max(use.spelled for use in self._forms[m.key].uses.values()) for m in (part, whole))
            if its > ours + _BETTER_SPELLED:
                return False
        return not part.readings.keys().isdisjoint(whole.readings)

    def _read_key(self, key: str) -> Match[Judgement] | None:
        form = self._forms.get(key)
        if form is None:
            if key in self.renderings.lexicon.ordinary:
                return None
            ways = self._read_listed_case, self._read_new_form, self._read_unplaced, self._read_slip
            return next(filter(None, (read(key) for read in ways)), None)
        readings = self._judge(self.renderings.readings(key), key)
        if not readings and self._takes_any_affix:
            # A short text may have taught one listed name as the rendering of another.
            readings = self._judge(self.renderings.decided_as(decided_stem(self.renderings, key)), key)
        telling = _other_strays(form) <= _STRAY_SHARE * form.linked + 1
        return Match(0, 0, key, readings, _is_free(form), telling) if readings else None

    def _read_listed_case(self, key: str) -> Match[Judgement] | None:
        """In a short text, a decided name whose stem has changed as its language is known to change it."""
        if not self._takes_any_affix or key[0] == LOWER:
            return None
        stems = sorted(listed_stems(key, self.renderings.table.language))
        readings = self._judge([id_ for stem in stems for id_ in self.renderings.decided_as(stem)], key)
        return Match(0, 0, key, readings) if readings else None

    def _read_new_form(self, key: str) -> Match[Judgement] | None:
        """A known name with affixes that it has not had before."""
        letters, grammar = bare(key), self.renderings.grammar
        for start in range(self._longest_prefix + 1):
            may_be_a_prefix = grammar.is_prefix(letters[:start]) or self._takes_any_affix
            if not (may_be_a_prefix and self._stems.may_begin(letters[start:])):
                continue
            judgements = self._judge(self._stems.longest(letters[start:]), key)
            if readings := {c: s for c, s in judgements.items() if s.verdict is not Verdict.MISSPELLED}:
                is_attested = min(judgement.relation for judgement in readings.values()) <= Relation.INFLECTED
                capital = key[0] != LOWER
                telling = capital and (is_attested or not grammar.is_learned)
                return Match(0, 0, key, readings, capital or is_attested, telling)
        return None

    def _read_unplaced(self, key: str) -> Match[Judgement] | None:
        """A name that the draft has only where the source lacks it."""
        unplaced = self.renderings.lexicon.unplaced.get(key)
        if unplaced is None or unplaced.concept in self.renderings.table.decisions:
            return None
        return Match(0, 0, key, {unplaced.concept: Judgement(Verdict.RIGHT, False)}, True, False)

    def _read_slip(self, key: str) -> Match[Judgement] | None:
        """A near miss of a name. It is that name only where the verse names it or refers to it."""
        if key[0] == LOWER or "-" in key:
            return None
        alike = sorted({name.concept for name in self.near_misses.alike[key]})
        readings = {c: s for c, s in self._judge(alike, key).items() if s.verdict is Verdict.MISSPELLED}
        return Match(0, 0, key, readings, False, False) if readings else None

    def _judge(self, concepts: list[str], key: str) -> Readings:
        return {
            concept: judgement for concept in concepts if (judgement := self.renderings.judge(concept, key))
        }

    @cached_property
    def _stems(self) -> Stems:
        decisions, survey = self.renderings.table.decisions.values(), self.renderings.survey
        listed = [(key_of(form), each.id) for each in decisions for form in (*each.forms, *each.reject)]
        return survey.stems | Stems(survey.grammar, listed) if listed else survey.stems

    def _overrule(
        self, spans: dict[tuple[int, int], Match[Judgement]], listed: list[Match[Judgement]]
    ) -> None:
        """Put what the table spells out in the place of what was guessed about the same words."""
        decided = {(m.start, m.end): self._decide(m, spans.get((m.start, m.end))) for m in listed}
        owners = {at: match for match in listed for at in range(match.start, match.end)}
        for (start, end), guess in list(spans.items()):
            parts = list(filter(None, map(owners.get, range(start, end))))
            # A guess may take in listed names as parts of another, as Beer Sheba does Sheba.
            longer = [part for part in parts if part.end - part.start >= end - start]
            if any(guess.readings.keys() & part.readings for part in parts):
                del spans[start, end]
            elif longer:
                del spans[start, end]
                if all(self._leaves_open(part, guess) for part in longer) and (bound := _if_asked_for(guess)):
                    spans[start, end] = bound
        spans.update(decided)

    def _leaves_open(self, listed: Match[Judgement], other: Match[Judgement]) -> bool:
        is_inside = listed.start <= other.start and other.end <= listed.end
        return not (is_inside and self.renderings.hides(listed.readings, other.readings))

    def _decide(self, listed: Match[Judgement], guess: Match[Judgement] | None) -> Match[Judgement]:
        # A form that is ruled out for one name may be right for another.
        readings = dict(
            sorted(listed.readings.items(), key=lambda item: item[1].verdict is not Verdict.RIGHT)
        )
        if guess is None or listed.key not in self._forms:
            is_word = self._is_only_a_word(listed.key) and not self._is_strict(listed)
            return listed._replace(readings=readings, free=listed.free and not is_word)
        for concept, judgement in guess.readings.items():
            if not self.renderings.is_decided(concept) or self._inflects(concept, listed.key, judgement):
                readings.setdefault(concept, judgement)
        if next(iter(readings.values())).verdict is Verdict.RIGHT:
            readings = self._usual_first(listed.key, readings)
        if listed.key[0] != LOWER:
            return listed._replace(readings=readings, telling=guess.free)
        # With no capital to go by, a decision does not stop a name from being a common word too.
        is_word = not (self._is_strict(listed) or _is_free(self._forms[listed.key]))
        return listed._replace(readings=readings, free=listed.free and not is_word, telling=guess.telling)

    def _is_only_a_word(self, key: str) -> bool:
        """A long draft may have a name only with an affix, and its bare letters only as a common word."""
        return key[0] == LOWER and key in self.renderings.lexicon.ordinary and not self._takes_any_affix

    def _is_strict(self, listed: Match[Judgement]) -> bool:
        return any(self.renderings.table.decisions[concept].strict for concept in listed.readings)

    def _inflects(self, concept: str, key: str, judgement: Judgement) -> bool:
        """One name's rendering may be another's with an affix: Якова is Jaakobah, and a case of Jacob."""
        use, chosen = self._forms[key].uses.get(concept), self.renderings.right_forms(concept)[:1]
        is_usual = judgement.relation is Relation.INFLECTED or (use is not None and use.times > 1)
        is_longer = any(len(bare(key)) > len(form.letters) for form in chosen)
        return judgement.verdict is Verdict.RIGHT and is_usual and is_longer

    def _usual_first(self, key: str, readings: Readings) -> Readings:
        """A form that is accepted for one name is still, first of all, the name that it usually renders."""
        concept, use = next(iter(self._forms[key].uses.items()))
        is_usual = use.times > _FEW_USES and readings.get(concept) == Judgement(Verdict.RIGHT, True)
        return {concept: readings[concept], **readings} if is_usual else readings


def _as_a_whole(match: Match[Judgement]) -> list[str]:
    """The names that account for all of a word."""
    return [concept for concept, each in match.readings.items() if each.relation <= Relation.INFLECTED]


def _if_asked_for(match: Match[Judgement]) -> Match[Judgement] | None:
    """The match as a right form where the source has its name, and as nothing elsewhere."""
    right = {concept: each for concept, each in match.readings.items() if each.verdict is Verdict.RIGHT}
    return match._replace(readings=right, free=False) if right else None


def _is_free(form: Form) -> bool:
    """Whether it may be the name also where the source lacks that."""
    return _other_strays(form) <= form.linked + _FEW_STRAYS


def _other_strays(form: Form) -> int:
    """One stray may be the very use that is in question."""
    return form.strays - 1
