"""The divine name beside a title."""

from made_up import caseless, change, linker_for, passages_of, usfm, verses, warnings, with_suffixes
from onoma.scripture.index import source_book

WITH_LORD, GOD = "H3069", "H430"


def amos(divine):
    """With "Ko" for the title in "Lord Yahweh", and "Dio" for God."""
    draft = verses("AMO", with_suffixes, {"Yahweh": divine})
    for words, verse in zip(draft.values(), source_book("AMO").values(), strict=True):
        if any(name.concept == WITH_LORD for name in verse.names):
            words.insert(next(at for at, word in enumerate(words) if divine in word), "Ko")
        words += ["Dio" for name in verse.names if name.concept == GOD]
    return draft


def test_the_title_that_always_stands_before_it_is_not_its_rendering():
    linker = linker_for(passages_of(usfm(amos("Rabu"), caseless)))
    assert linker.profile(WITH_LORD).rendering == caseless(["Rabu"])


def test_it_is_absent_though_the_title_is_there():
    draft = amos("Rabu")
    change(draft, "AMO 3:7", "Rabu", "")
    assert warnings(draft, caseless) == [("AMO 3:7", "missing-name", WITH_LORD, None)]


def test_where_it_is_spelled_out_it_does_not_stand_for_god():
    draft = amos("Yehova")
    linker = linker_for(passages_of(usfm(draft, caseless)))
    change(draft, "AMO 4:12", "Dio", "Yehova")
    (verse,) = (each for each in passages_of(usfm(draft, caseless)) if each.segment.ref == "AMO 4:12")
    mentions = linker.link(verse).mentions
    assert [each.concept for each in mentions if not each.name] == ["H3068"]
