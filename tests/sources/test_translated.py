import pytest

from drafts import findings

TABLE = "concepts: {G4074: {rendering: Pedro}, G2491: {rendering: Juan}, G3972: {rendering: Pablo}}"


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (r"\v 1-2 Peter and John went up.", r"\v 1 Subieron Pedro y Juan. \v 2 Y allí estaba.", []),
        (r"\v 1-2 Peter and John went up.", r"\v 1 Subió Pedro. \v 2 Y allí estaba.", [("missing-name",)]),
        (r"\v 1 Peter and John went up with Paul.", r"\v 1 Subieron Pedro y Juan con Pablo.", []),
        (r"\v 1 Peter and John went up.", r"\v 1 Subieron Pedro y Juan con Pablo.", [("inserted-name",)]),
    ],
)
def test_a_short_source_with_a_bridge_or_a_name_of_its_own(write, onoma, source, target, expected):
    head = "\\id ACT\n\\c 3\n\\p\n"
    write({"en/act.usfm": head + source, "es/act.usfm": head + target, "es/names.yaml": TABLE})
    assert findings(onoma("check", "es", "--source", "en", "--format", "json"), "code") == expected
