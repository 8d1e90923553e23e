import pytest

from onoma.core.tokens import key_of
from onoma.lexicon.judging import Rendering
from onoma.lexicon.listed_cases import bare_name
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
