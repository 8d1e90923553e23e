import pytest

from onoma import scripture
from onoma.table.editing.editor import Editor
from onoma.table.table import Decision

HEAD = "version: 1\nconcepts:\n"
TABLES = [
    HEAD + "  H458: {rendering: Elimelec}\n  H5281: {rendering: Noemí}\n",
    HEAD + "  H458: # ours\n    rendering: Elimelec # as in 1960\n    accept:\n      - Elimelek\n",
    (HEAD + "  H5281:\n    rendering: Noemí\n").replace("\n", "\r\n"),
    "{version: 1, concepts: {H458: {rendering: Elimelec}}}",
]


def edited(text):
    return Editor(text, scripture.catalogue())


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("concept", ["H458", "H1162"])
@pytest.mark.parametrize(
    "said",
    [
        {"dismiss": ("RUT 1:2",)},
        {"ignore": True},
        {"accept": ("Eli",)},
        {"strict": False},
        {"note": "See #4"},
    ],
)
def test_taking_a_decision_back_restores_every_byte(table, concept, said):
    decided = edited(table).add(Decision(concept, **said)).text()
    assert decided != table
    assert edited(decided).retract(Decision(concept, **said)).text() == table


def test_an_emptied_entry_keeps_the_users_comment():
    table = HEAD + "  H458: # ask the consultant\n    ignore: true\n"
    assert (
        edited(table).retract(Decision("H458", ignore=True)).text() == HEAD + "  H458: # ask the consultant\n"
    )


def test_a_reference_that_leaned_on_the_one_taken_back_is_written_out():
    table = HEAD + "  H458: {dismiss: [RUT 1:2, 3, 2:1]}\n"
    new = edited(table).retract(Decision("H458", dismiss=("RUT 1:2",))).text()
    assert edited(new).decisions["H458"].dismiss == ("RUT 1:3", "RUT 2:1")
