import pytest

from onoma.sources.counting import count_usage
from onoma.sources.from_translation import guess_from_translation, tells_more
from onoma.sources.usage import Usage

CHINESE = [
    ("昨天王小明买了书。", "Yesterday Xiaoming bought books."),
    ("我看见王小明在跑。", "I saw Xiaoming run."),
    ("老师问王小明几岁。", "The teacher asked Xiaoming his age."),
    ("昨天我买了书。", "Yesterday I bought books."),
]
GERMAN = [
    ("Der Hund ist mit Annika in dem Garten.", "The dog is in the garden with Annika."),
    ("Sie hat das Auto und die Lampe in München.", "She has the car and the lamp in Munich."),
    ("Wir sind mit dem Bus nach München gefahren.", "We went to Munich by bus."),
]


@pytest.mark.parametrize(("pairs", "names"), [(CHINESE, ["王小明"]), (GERMAN, ["annika", "münchen"])])
def test_the_translation_points_to_the_names(pairs, names):
    usage = count_usage(pairs)
    assert tells_more(usage)
    assert list(guess_from_translation(pairs, usage)) == names
    assert count_usage(pairs[::-1] * 2).dumps() == usage.dumps()


def test_stored_partners_keep_their_order():
    pairs = [
        (f"Vino con {name} {n}.", f"Came with {name} {n}.")
        for n, name in enumerate(["Zoe Abara"] * 3 + ["Abara"])
    ]
    assert list(Usage.loads(count_usage(pairs).dumps()).source.partners["zoe"]) == ["zoe", "abara"]


def test_a_source_that_shows_its_names_needs_no_help():
    assert not tells_more(count_usage([(english, german) for german, english in GERMAN]))


def test_words_that_other_segments_have_too_are_no_part_of_a_name():
    pairs = [(f"王明很好{n}", f"Now Ming is well {n}.") for n in range(8)]
    pairs += [(f"大明很好{n}", f"Now he is well {n}.") for n in range(12)]
    assert list(guess_from_translation(pairs, count_usage(pairs))) == ["王明"]
