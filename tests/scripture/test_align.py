from onoma.scripture import align, fit
from scripture.bibles import chapter, original, verse


def aligned(segments, source):
    """For each verse, the source's references. One that it may hold only in part ends in a question mark."""
    counterparts, _ = align(segments, fit(segments), source, fit(source))
    return {
        each.segment.ref: [other.ref + "?" * (n in each.loose) for n, other in enumerate(each.source)]
        for each in counterparts
    }


def test_translations_numbered_differently():
    segments, source = chapter("MAL", 3, "org"), chapter("MAL", 3) + chapter("MAL", 4)
    assert aligned(segments, source)["MAL 3:23"] == ["MAL 4:5"]
    assert align(segments, fit(segments), source, fit(source)).counterparts[22].original == original(
        "MAL 3:23"
    )


def test_a_bridge_on_either_side():
    bridge = [verse("ACT 3:1-2", "Both came.")]
    apart = [verse("ACT 3:1", "Peter came."), verse("ACT 3:2", "John came.")]
    assert aligned(bridge, apart) == {"ACT 3:1-2": ["ACT 3:1", "ACT 3:2"]}
    assert aligned(apart, bridge) == {"ACT 3:1": ["ACT 3:1-2?"], "ACT 3:2": ["ACT 3:1-2?"]}


def test_a_title_that_only_the_source_has_is_optional():
    body = chapter("PSA", 3)
    assert aligned(body, [verse("PSA 3:0", "By David."), *body])["PSA 3:1"] == ["PSA 3:0?", "PSA 3:1"]


def test_verses_that_both_divide_alike_pair_off():
    assert aligned(chapter("ACT", 19), chapter("ACT", 19))["ACT 19:41"] == ["ACT 19:41"]


def test_a_verse_that_the_source_lacks_is_left_out():
    assert aligned(chapter("RUT", 1)[:3], chapter("RUT", 1)[:2]).keys() == {"RUT 1:1", "RUT 1:2"}


def test_the_deuterocanon_pairs_by_its_numbers_with_no_notice():
    enoch = [verse("ENO 1:1", "Enoch set out."), verse("ENO 1:2", "Anna stayed.")]
    assert aligned(enoch, enoch) == {"ENO 1:1": ["ENO 1:1"], "ENO 1:2": ["ENO 1:2"]}
    assert align(enoch, fit(enoch), enoch, fit(enoch)).notices == []
