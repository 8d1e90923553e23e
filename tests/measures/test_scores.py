import unicodedata
from math import exp

import pytest

from onoma.core.model import Code, Passage, Role, SourceName
from onoma.core.segments import Segment, Span
from onoma.lexicon.links import Links, Mention, Verdict
from onoma.measures.bootstrap import standings
from onoma.measures.function_words import FunctionWords, choose_function_words
from onoma.measures.scores import comparable_size, measure, score_names
from onoma.measures.tally import NameCounts, clipped, count_names, tally

THE = FunctionWords(frozenset(["the"]), "project")
BARE = Passage(Segment("1", "x", 0, 0), ())


def counted(text, source="", original=()):
    sides = (Segment("1", source, 0, 0),) if source else ()
    return tally(Passage(Segment("1", text, 0, 0), (), sides, original), Links((), ()), THE)


def mention(concept, verdict=Verdict.RIGHT, role=Role.REQUIRED):
    return Mention(concept, Span(0, 1), "x", verdict, None if role is None else SourceName(concept, 0, role))


def test_recall_is_clipped_and_pooled():
    scores = score_names([clipped("aab", "aaac"), clipped("c", "")])
    assert (scores.source_names, scores.target_names, scores.matched) == (4, 4, 2)
    assert (scores.missing, scores.inserted, scores.penalty, scores.kobe) == (2, 2, 1, 50)
    assert scores.name_score == pytest.approx(50 * exp(-2 / 4))


def test_the_penalty_starts_at_twice_the_sources_count():
    assert score_names([clipped("a", "ab")]).kobe == 100
    assert score_names([clipped("a", "abc")]).kobe == pytest.approx(100 * exp(-0.5))


def test_without_source_names_there_is_no_score():
    for scores in (score_names([clipped("", "a")]), measure([])):
        assert (scores.recall, scores.penalty, scores.kobe, scores.name_score) == (None,) * 4
    assert intervals([NameCounts(0, 1)]) is None


def test_misses_are_counted_by_kind():
    faulty = [mention("b", verdict) for verdict in Verdict if verdict is not Verdict.RIGHT]
    mentions = (mention("a"), *faulty, mention("c", role=None), mention("d", role=Role.OPTIONAL))
    scores = score_names([count_names(BARE, Links(mentions, (SourceName("e", 0), SourceName("f", 0))))])
    assert (scores.source_names, scores.target_names, scores.matched) == (7, 2, 1)
    assert scores.misses == dict.fromkeys(Code, 1) | {Code.WRONG: 2, Code.INSERTED: 0}


def test_a_common_word_that_sometimes_renders_a_name_is_not_inserted():
    doubtful = mention("negev", role=None)._replace(sure=False)
    assert [
        count_names(BARE, Links((doubtful._replace(text=word),), ())).target for word in ("south", "Negev")
    ] == [0, 1]


def test_translationese():
    scores = measure([counted("The cat saw the dog.", "x" * 16), counted("Cat", "x" * 6)])
    assert (scores.lexical_density, scores.lexical_variety) == (4 / 6, 4 / 6)
    assert scores.length_variety == (4 / 16 + 3 / 6) / 2


def test_variety_is_compared_at_equal_size():
    assert measure([counted("a b c d " * 9)], 4).lexical_variety == 1
    assert comparable_size([12, 900, 300]) == 300


def test_normalisation_and_invisible_characters_change_nothing():
    text = "Noemí llegó"
    assert counted(unicodedata.normalize("NFD", text) + "\u200f", "abc") == counted(text, "abc")


@pytest.mark.parametrize(("pointed", "plain"), [("قَالَ يَسُـوعُ", "قال يسوع"), ("וַיֹּאמֶר", "ויאמר")])
def test_length_leaves_out_vowel_marks(pointed, plain):
    assert counted(pointed).characters == len(plain)


def test_length_keeps_vowel_signs_that_spelling_needs():
    assert counted("यीशु").characters == 4


def test_without_spaces_variety_counts_letters():
    scores = measure([counted("天天向上")])
    assert (scores.unspaced, scores.lexical_variety) == (True, 3 / 4)


@pytest.mark.parametrize(("own", "language"), [(None, "zh"), (None, "lzh"), (["的"], None)])
def test_without_spaces_words_are_the_drafts_frequent_strings(own, language):
    texts = ["约翰", "门徒", "约翰", "门徒", *(f"{chr(0x5000 + n)}的{chr(0x6000 + n)}" for n in range(400))]
    function_words = choose_function_words(own, language, texts.copy)
    assert function_words.whole_words("约翰的门徒") == ["约翰", "的", "门徒"]
    passage = Passage(Segment("1", "约翰的门徒", 0, 0), ())
    assert measure([tally(passage, Links((), ()), function_words)]).lexical_density == 2 / 3


def test_english_content_words_are_not_function_words():
    sentence = "The man said that he had come into the world."
    for language in ("en", None):
        english = choose_function_words(None, language, lambda: [sentence] * 20)
        content = [word for word in english.whole_words(sentence) if word not in english]
        assert content == ["man", "said", "come", "world"]


def test_the_hebrew_is_measured_by_its_morphology():
    scores = measure([counted("In the beginning", original=(1001001,))])
    assert scores.source_density == 5 / 7
    assert scores.length_ratio == 16 / 34


def test_function_words_come_from_the_project_then_a_list_then_frequency():
    def texts():
        return ["kapa na Lo sumendoni", "Lo torimanda na kapa", "kapa belunta na 1200000 sumendoni"]

    assert choose_function_words(["Le", "la"], "fr", texts).words == {"le", "la"}
    french = choose_function_words((), "fra", texts)
    assert (french.method, "qu'il" in french, "l'homme" in french) == ("listed", True, False)
    estimate = choose_function_words(None, "amo", texts)
    assert (estimate.method, estimate.words) == ("frequency", {"na", "kapa"})
    assert "1200000" in estimate


def intervals(counts):
    [standing] = standings([dict(enumerate(counts))])
    return standing and standing.intervals


def test_a_small_steady_lead_counts_though_the_intervals_overlap():
    good = {number: NameCounts(1, number % 2, number % 2) for number in range(200)}
    worse = good | {number: NameCounts(1) for number in range(1, 20, 2)}
    luckless = good | {1: NameCounts(1)}
    first, second, third, nameless = standings([good, luckless, worse, {0: NameCounts()}])
    assert third.intervals.name_score[1] > first.intervals.name_score[0]
    assert [each.ranks for each in (first, second, third)] == [(1, 2), (1, 2), (3, 3)]
    assert first.p_values[2] == third.p_values[0] < 0.01 < 0.5 < first.p_values[1]
    assert first.p_values[0] is first.p_values[3] is nameless is None


def test_intervals_hold_the_score_and_narrow_with_more_text():
    counts = [NameCounts(2, 2, 2)] * 30 + [NameCounts(1, 1, 0)] * 10
    (low, high), (narrow_low, narrow_high) = intervals(counts).kobe, intervals(counts * 20).kobe
    assert low < narrow_low < score_names(counts).kobe < narrow_high < high
    assert intervals(counts) == intervals(counts[::-1])
