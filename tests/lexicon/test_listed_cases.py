import pytest

from onoma.core.tokens import key_of
from onoma.lexicon.judging import Rendering
from onoma.lexicon.listed_cases import bare_name, is_same_name
from onoma.scripture import catalogue


@pytest.mark.parametrize(
    ("concept", "written", "name"),
    [
        ("H1301", "وَبَارَاقَ", "بَارَاقَ"),
        ("H4445", "وَلِمَلْكُومَ", "مَلْكُومَ"),
        ("G2747", "בקנכרי", "קנכרי"),
        pytest.param("H2060", "وَشْتِي", "وَشْتِي", id="Vashti"),
        pytest.param("H1162", "بُوعَزُ", "بُوعَزُ", id="Boaz"),
        pytest.param("G3974", "بَافُوسَ", "بَافُوسَ", id="Paphos"),
        pytest.param("H1160", "בעור", "בעור", id="Beor"),
        pytest.param("H4505", "מנחם", "מנחם", id="Menahem"),
        pytest.param("H3881", "لِلَّاوِيِّينَ", "لِلَّاوِيِّينَ", id="fused with the article"),
        pytest.param("H5028", "느밧의", "느밧", id="Nebat"),
        pytest.param("H2332", "하와", "하와", id="Eve"),
        pytest.param("H8616", "디과", "디과", id="Tikvah"),
    ],
)
def test_a_rendering_loses_only_what_is_joined_to_the_name(concept, written, name):
    form = Rendering.of(key_of(written), written)
    assert bare_name(catalogue()[concept], form, [form]) == name


@pytest.mark.parametrize(
    ("concept", "word", "form", "is_same"),
    [
        ("H4124", "وَبِمُوآبَ", "وَمُوآبَ", True),
        ("G4564", "כשרה", "שרה", True),
        ("G2921", "קריספוס", "וקריספוס", True),
        ("H5897", "이랏은", "이랏을", True),
        pytest.param("H894", "ابِلَ", "بَابِلَ", False, id="a first letter lost"),
        pytest.param("H894", "كَابِلَ", "بَابِلَ", False, id="a first letter changed"),
        pytest.param("H5897", "이랏는", "이랏을", False, id="a particle that does not suit"),
        pytest.param("H2332", "하가", "하와", False, id="the name's own syllable"),
        pytest.param("H4124", "Moab", "Moab's", False, id="another script"),
    ],
)
def test_joined_words_make_no_other_spelling(concept, word, form, is_same):
    assert is_same_name(catalogue()[concept], word, form) is is_same
