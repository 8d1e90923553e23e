import pytest

from onoma import formats
from onoma.core.model import Role
from onoma.scripture import fit, pair
from onoma.sources.original import is_original, original_names
from scripture.bibles import original, verse


def found(ref, text):
    names = original_names(verse(ref, text), original(ref))
    assert all(text[name.span.start : name.span.end] == name.word for name in names)
    return [(name.concept, name.word) for name in names if name.role is not Role.TITLE]


@pytest.mark.parametrize(
    ("elimelech", "naomi"), [("אֱלִימֶלֶךְ", "נָעֳמִי"), ("אלימלך", "נעמי"), ("אלימלך", "נועמי")]
)
def test_hebrew_with_points_without_and_with_vowel_letters(elimelech, naomi):
    assert found("RUT 1:3", f"וימת {elimelech} איש {naomi}") == [("H458", elimelech), ("H5281", naomi)]


@pytest.mark.parametrize("name", ["מבית לחם", "מבית־לחם", "מ\u2060בית לחם", "מביתלחם"])
def test_a_name_of_two_words_with_a_prefix(name):
    assert found("RUT 1:1", f"וילך איש {name} יהודה") == [("H1035", name), ("H3063", "יהודה")]


def test_a_common_word_spelled_like_a_name():
    # Bread, not Bethlehem, and a servant, not Obed.
    assert found("RUT 1:6", "לתת להם לחם עבד") == []
    # An uncle, in letters that are nearly always David.
    assert found("1SA 10:14", "ויאמר דוד שאול") == [("H7586", "שאול")]


@pytest.mark.parametrize("david", ["Δαυὶδ", "Δαυεὶδ", "ΔΑΥΙΔ", "Δαβὶδ"])
def test_greek_in_any_edition(david):
    assert found("MAT 1:1", f"υἱοῦ {david} υἱοῦ Ἀβραάμ.") == [("G1138", david), ("G11", "Ἀβραάμ")]


def test_the_text_decides_where_it_differs_from_the_index():
    assert found("TIT 1:1", "Πέτρος δοῦλος θεοῦ") == [("G4074", "Πέτρος")]
    assert found("RUT 1:3", "וימת בעז") == [("H1162", "בעז")]


def test_a_line_without_a_reference():
    names = original_names(verse("RUT 1:1", "ויאמר דוד אל יהונתן"))
    assert [name.concept for name in names] == ["H1732", "H3083"]


@pytest.mark.parametrize(
    ("ref", "text", "expected"),
    [
        ("RUT 1:3", "וימת אלימלך איש נעמי", True),
        ("TIT 1:1", "Παῦλος δοῦλος θεοῦ, ἀπόστολος δὲ Ἰησοῦ Χριστοῦ", True),
        ("TIT 1:1", "Παῦλος δοῦλος", True),
        ("RUT 1:3", "Elimelech, the husband of Naomi, died.", False),
        ("RUT 1:3", "καὶ ἀπέθανεν Ἐλιμέλεχ ὁ ἀνὴρ τῆς Νωεμίν", False),
        ("TIT 1:1", "פולוס עבד אלהים ושליח ישוע המשיח", False),
    ],
)
def test_the_original_is_told_from_a_translation(ref, text, expected):
    assert is_original([verse(ref, text)]) is expected


@pytest.mark.parametrize("file", ["08-RUT.usfm", "57-TIT.usfm"])
def test_another_edition_has_the_names_of_the_index(shared, file):
    segments = formats.read(file, (shared / "samples/tagged-source" / file).read_text("utf-8")).segments
    assert is_original(segments)
    for passage in pair(segments, fit(segments)).passages:
        own = original_names(passage.segment, passage.original)
        required = [[n.concept for n in names if n.role is Role.REQUIRED] for names in (own, passage.names)]
        assert sorted(required[0]) == sorted(required[1])
