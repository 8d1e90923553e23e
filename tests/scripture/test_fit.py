import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.core.segments import PLACEHOLDER
from onoma.scripture import fit, load_versification, reworded
from scripture.bibles import chapter, filler, names, original, paired, renumbered, verse


def texts(segments):
    return [segment.text for segment in segments]


@pytest.mark.parametrize(
    ("ref", "text", "expected"),
    [
        ("MAL 4:5", "I will send the prophet.", "MAL 3:23"),
        ("MAL 3:23", "I will send the prophet.", "MAL 3:23"),
        # Both schemes have these verses: English is supposed, unless the names say otherwise.
        ("GEN 32:4", "He gave them an order.", "GEN 32:5"),
        ("GEN 32:4", "Иаков послал вестников к Исаву в землю Сеир, в область Едом.", "GEN 32:4"),
        ("PSA 3:1", "David sang this when he fled from Absalom.", "PSA 3:1"),
        ("PSA 3:1", "Yahweh, how many are against me!", "PSA 3:2"),
    ],
)
def test_a_single_verse(ref, text, expected):
    passages, notices = paired([verse(ref, text)])
    assert (passages[ref].original, notices) == (original(expected), [])


@pytest.mark.parametrize("scheme", ["eng", "org", "rsc"])
def test_the_psalms_in_each_scheme(scheme):
    passages, notices = paired([each for number in range(1, 31) for each in chapter("PSA", number, scheme)])
    last = {"eng": "PSA 30:12", "org": "PSA 30:13", "rsc": "PSA 29:13"}[scheme]
    assert (passages[last].original, notices) == (original("PSA 30:13"), [])


def test_schemes_mixed_within_a_book():
    passages, notices = paired(
        chapter("1KI", 4, "org") + chapter("1KI", 5, "org") + chapter("1KI", 22, "eng")
    )
    assert passages["1KI 5:1"].original == original("1KI 5:1")
    assert passages["1KI 22:53"].original == original("1KI 22:54")
    assert notices == []


def test_the_projects_setting_settles_a_doubt():
    passages, notices = paired([verse("GEN 32:4", "He gave them an order.")], load_versification("org"))
    assert (passages["GEN 32:4"].original, notices) == (original("GEN 32:4"), [])


def test_a_wrong_setting_gives_way_with_one_notice():
    passages, notices = paired(chapter("JOL", 3, "org") + chapter("JOL", 4, "org"), load_versification("eng"))
    assert passages["JOL 4:1"].original == original("JOL 4:1")
    assert len(notices) == 1
    assert "does not fit the project's versification (English)" in notices[0]


def test_a_custom_mapping_is_never_second_guessed():
    custom = load_versification("eng", "RUT 1:1-21 = RUT 1:2-22")
    passages, notices = paired(chapter("RUT", 1), custom)
    assert (passages["RUT 1:2"].original, notices) == (original("RUT 1:3"), [])


def test_a_bridge_has_its_verses_names_in_order():
    passage = paired([verse("RUT 1:3-4", "He died, and they married.")])[0]["RUT 1:3-4"]
    positions = [name.position for name in passage.names]
    assert names(passage) == ["Elimelech", "Naomi", "Moabite", "Orpah", "Ruth"]
    assert positions == sorted(positions)
    assert positions[1] < 0.4 < positions[2]


@pytest.mark.parametrize(
    ("number", "title"), [(3, ["David", "Absalom"]), (23, ["David"]), (51, ["David", "Nathan", "Bath-sheba"])]
)
def test_a_psalms_title(number, title):
    body = chapter("PSA", number)
    first = f"PSA {number}:1"
    with_title, _ = paired([verse(f"PSA {number}:0", "A song."), *body])
    without, _ = paired(body)
    assert names(with_title[f"PSA {number}:0"]) == title
    assert names(without[first]) == [f"{name}?" for name in title] + names(with_title[first])


def test_a_title_that_the_hebrew_lacks_is_passed_over():
    passages, notices = paired([verse("PSA 1:0", "A song of David."), *chapter("PSA", 1)])
    assert "PSA 1:0" not in passages
    assert (len(passages), notices) == (6, [])


@pytest.mark.parametrize("left", [[], [verse("RUT 1:3", "")]], ids=["absent", "empty"])
def test_a_verse_merged_into_its_neighbour(left):
    segments = chapter("RUT", 1)
    segments[1:3] = [verse("RUT 1:2", filler(*original("RUT 1:2-3"))), *left]
    passages, _ = paired(segments)
    assert names(passages["RUT 1:2"])[-3:] == ["Moab", "Elimelech?", "Naomi?"]
    assert names(passages["RUT 1:4"])[:3] == ["Elimelech?", "Naomi?", "Moabite"]
    assert "RUT 1:3" not in passages


def test_a_chapters_last_verse_merged_into_the_one_before():
    segments = [*chapter("RUT", 1)[:20], verse("RUT 1:21", filler(*original("RUT 1:21-22")))]
    assert "Ruth?" in names(paired(segments)[0]["RUT 1:21"])


def test_work_still_to_do_excuses_nothing():
    assert names(paired(chapter("GEN", 4)[:8])[0]["GEN 4:8"]) == ["Cain", "Abel", "Cain", "Abel"]
    scattered = [chapter("RUT", 2)[index] for index in (0, 4, 7)]
    assert names(paired(scattered)[0]["RUT 2:5"]) == ["Boaz"]


def test_a_shift_that_no_scheme_has():
    verses = texts(chapter("GEN", 3))
    passages, notices = paired(renumbered("GEN", 3, [verses[0] + verses[1], *verses[2:]]))
    assert passages["GEN 3:1"].original == original("GEN 3:1-2")
    assert passages["GEN 3:19"].original == original("GEN 3:20")
    assert notices == []


@pytest.mark.parametrize(("is_spelled", "source"), [(False, "1CH 3:12"), (True, "1CH 3:13")])
def test_a_list_is_shifted_by_its_names_and_not_by_lengths_alone(is_spelled, source):
    own = chapter("1CH", 3)
    people = [" ".join(names(passage)) * is_spelled for passage in paired(own)[0].values()]
    verses = [f"{its} {text}"[: len(text)] for its, text in zip(people, texts(own), strict=True)]
    half = len(verses[20]) // 2
    shifted = [verses[0] + verses[1], *verses[2:20], verses[20][:half], verses[20][half:], *verses[21:]]
    assert paired(renumbered("1CH", 3, shifted))[0]["1CH 3:12"].original == original(source)


def test_a_verse_split_in_two():
    first, second, *rest = texts(chapter("RUT", 1))
    half = second[: len(second) // 2]
    passages, notices = paired(renumbered("RUT", 1, [first, half, half, *rest]))
    assert names(passages["RUT 1:2"])[0] == names(passages["RUT 1:3"])[0] == "Elimelech?"
    assert names(passages["RUT 1:4"]) == ["Elimelech", "Naomi"]
    assert len(notices) == 1


@pytest.mark.parametrize("index", range(0, 22, 3))
@pytest.mark.parametrize("length", [1, 2000], ids=["half-typed", "expanded"])
def test_one_odd_verse_shifts_nothing(index, length):
    verses = texts(chapter("RUT", 1))
    verses[index] = "o" * length
    passages, notices = paired(renumbered("RUT", 1, verses))
    assert all(passage.original == original(ref) for ref, passage in passages.items())
    assert (len(passages), notices) == (22, [])


@pytest.mark.parametrize(
    "misfit",
    [
        renumbered("RUT", 1, ["Boaz came home."] * 40),
        renumbered("RUT", 1, texts(chapter("GEN", 24))),
        renumbered("RUT", 9, ["Boaz came home."] * 3),
    ],
)
def test_a_chapter_that_fits_nothing_gets_one_notice(misfit):
    passages, notices = paired(misfit + chapter("RUT", 2))
    assert list(passages) == [segment.ref for segment in chapter("RUT", 2)]
    assert len(notices) == 1
    assert "is not checked" in notices[0]


def test_the_septuagints_additions_to_daniel():
    passages, notices = paired([each for n in (3, 4, 13, 14) for each in chapter("DAN", n, "rso")])
    assert passages["DAN 3:91"].original == original("DAN 3:24")
    assert "DAN 3:24" not in passages
    assert notices == ["Not checked, since the Hebrew or Greek lacks them: DAN 3:24-90, 13:1-64, 14:1-42."]


def test_a_book_without_source_data_gets_one_notice():
    passages, notices = paired(renumbered("ENO", 1, ["Enoch set out."] * 5))
    assert (passages, notices) == ({}, ["ENO is not checked: Onoma has no list of its names."])


@pytest.mark.parametrize("blank", ["", PLACEHOLDER])
def test_undrafted_verses_know_their_source(blank):
    segments = [verse(segment.ref, blank) for segment in chapter("MAL", 3, "org")]
    numbering = fit(segments)
    assert names(numbering.placements[segments[22].verses]) == ["Elijah", "Yahweh"]
    assert numbering.notices == ()


@given(st.integers(0, 30), st.sampled_from([PLACEHOLDER, "o", "o" * 150, "o" * 400]), st.booleans())
def test_a_reworded_verse_keeps_the_numbering_only_if_a_first_fit_gives_it(at, text, has_gap):
    segments = [*chapter("JON", 1), *chapter("JON", 2), *chapter("JON", 3)]
    if has_gap:
        del segments[at + 1]
    old, before = segments[at], fit(segments)
    segments[at] = old._replace(text=text)
    after = fit(segments)
    assert reworded(before, old.verses, old.text, text, None) == (after if after[:2] == before[:2] else None)


numbers = st.integers(0, 30)


@given(
    st.sampled_from(["RUT", "PSA", "MAL", "DAN", "3JN", "TOB"]),
    st.lists(st.tuples(st.integers(0, 4), numbers, st.sampled_from([0, 0, 0, 1, 50]), st.integers(0, 300))),
    st.sampled_from([None, "org", "lxx"]),
)
def test_any_numbering_pairs_in_any_order(book, rows, scheme):
    rows = sorted({row[:3]: row for row in rows}.values())
    segments = [verse(f"{book} {c}:{v}-{v + more}", "o" * length) for c, v, more, length in rows]
    versification = scheme and load_versification(scheme)
    assert paired(segments, versification)[0] == paired(segments[::-1], versification)[0]


def test_poetry_is_not_refused_for_lengths_that_say_nothing():
    passages, notices = paired(renumbered("PRO", 12, texts(chapter("PRO", 13))[:20]))
    assert (len(passages), notices) == (20, [])


def test_the_verses_of_another_chapter_are_refused():
    passages, notices = paired(renumbered("GEN", 24, texts(chapter("1CH", 1))[:50]))
    assert passages == {}
    assert notices == ["GEN 24 is not checked: its verses do not match that chapter in any versification."]
