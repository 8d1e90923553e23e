"""Where the table's names overlap in the text, or a common word is like one."""

import pytest

from drafts import findings, po
from made_up import caseless, change, in_han, linker_for, passages_of, usfm, verses, warnings
from onoma.table.table import Decision

PLACES = """\
source,target
Guinea,几内亚
Equatorial Guinea,赤道几内亚
Sudan,苏丹
South Sudan,南苏丹
America,美国
Central America,中美
Ningbo,宁波
Poland,波兰
"""


@pytest.mark.parametrize(
    ("source", "target", "found"),
    [
        ("In that war America stayed neutral.", "在那场战争中美国保持中立。", []),
        ("After years of peace Poland grew.", "多年安宁波兰发展了。", []),
        ("The ship left Ningbo.", "船离开了宁波。", []),
        ("The ship sailed to Equatorial Guinea.", "船驶向赤道几内亚。", []),
        ("The ship sailed to Guinea.", "船驶向赤道几内亚。", [("wrong-name", "赤道几内亚")]),
        ("Rain fell in Sudan.", "南苏丹下雨了。", [("wrong-name", "南苏丹")]),
    ],
)
def test_a_name_may_share_a_letter_with_another_but_not_lie_inside_it(write, onoma, source, target, found):
    write({"zh.po": po("zh", (source, target)), "g.csv": PLACES})
    assert findings(onoma("check", "--table", "g.csv", "--format", "json"), "code", "found") == found


def test_a_relatives_longer_rendering_does_not_hide_a_name():
    draft = verses("JHN", names={"Jew": "Ju", "Judea": "Julan"})
    change(draft, "JHN 1:19", "Ju", "Julan")
    decisions = Decision("G2453", in_han(["Ju"])), Decision("G2449", in_han(["Julan"]))
    passages = passages_of(usfm(draft, in_han))
    links = linker_for(passages, *decisions).link(passages[18])
    assert ("G2453", in_han(["Ju"])) in [(each.concept, each.text) for each in links.mentions if each.name]


def test_a_common_word_is_no_garbling_of_a_decided_name():
    draft = verses("ACT")
    for ref in list(draft)[::20]:
        draft[ref].append("bernabus")
    change(draft, "ACT 4:36", "Barnabas", "")
    draft["ACT 4:36"].append("bernabus")
    found = warnings(draft, caseless, Decision("G921", caseless(["Barnabas"])))
    assert found == [("ACT 4:36", "missing-name", "G921", None)]
