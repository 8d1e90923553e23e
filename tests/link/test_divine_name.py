"""The divine name beside a title."""

from made_up import caseless, change, linker_for, passages_of, usfm, verses, with_suffixes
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


def links_after(divine, ref, old, new):
    draft = amos(divine)
    linker = linker_for(passages_of(usfm(draft, caseless)))
    change(draft, ref, old, new)
    return next(linker.link(each) for each in passages_of(usfm(draft, caseless)) if each.segment.ref == ref)


def test_the_title_that_always_stands_before_it_is_not_its_rendering():
    linker = linker_for(passages_of(usfm(amos("Rabu"), caseless)))
    assert linker.profile(WITH_LORD).rendering == caseless(["Rabu"])


def test_it_is_absent_though_the_title_is_there():
    assert [name.concept for name in links_after("Rabu", "AMO 3:7", "Rabu", "").absent] == [WITH_LORD]


def test_where_it_is_spelled_out_it_does_not_stand_for_god():
    mentions = links_after("Yehova", "AMO 4:12", "Dio", "Yehova").mentions
    assert [each.concept for each in mentions if not each.name] == ["H3068"]
