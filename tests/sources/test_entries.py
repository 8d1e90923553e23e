import pytest

from drafts import findings, po
from onoma.core.segments import Span
from onoma.sources.entries import is_incidental


@pytest.mark.parametrize(
    ("marked", "form", "incidental"),
    [
        ("Run with --«force» now", "force", True),
        ("Set core.«editor» first", "editor", True),
        ("Not in «PATH» here", "path", True),
        ("See /usr/«share»/doc", "share", True),
        ("A «read»-only disk", "read", True),
        ("The «Latin»-9 set", "Latin", True),
        ("tool «remove» [--all] name", "remove", True),
        ("cannot «remove» the folder", "remove", False),
        ("Try 'tool «remove» all' now", "remove", True),
        ('Click "«Remove»" now', "remove", False),
        ("«Copy»/paste it", "copy", False),
        ("Open the «file». Then wait.", "file", False),
        ("Error: «file» not found", "file", False),
        ("A «Geneva»-based firm", "Geneva", False),
        ("«光»る星", "光", True),
        ("«光»さんは帰った", "光", False),
        ("東«京都»に住む", "京都", True),
        ("我去«京都»了", "京都", False),
    ],
)
def test_a_match_inside_something_else(marked, form, incidental):
    span = Span(marked.index("«"), marked.index("»") - 1)
    assert is_incidental(marked.replace("«", "").replace("»", ""), span, form) == incidental


@pytest.mark.parametrize(("others", "reported"), [("Hide the layer and the brush.", [("mask",)]), ("", [])])
def test_a_glossary_that_capitalises_everything(write, onoma, others, reported):
    messages = [("Add a mask.", "Ajouter un cache."), (others or "Go", "Cacher le calque et le pinceau.")]
    glossary = "en,fr\nLayer,Calque\nBrush,Pinceau\nMask,Masque\n"
    write({"fr.po": po("fr", *messages), "g.csv": glossary})
    assert findings(onoma("check", "--table", "g.csv", "--format", "json"), "concept") == reported


@pytest.mark.parametrize("source", ["News from Bolivia", "Some Bolivian news"])
def test_a_rendering_for_a_kindred_form_is_no_addition(write, onoma, source):
    glossary = 'en,de\n"Bolivia, Plurinational State of",Bolivien\n'
    write({"de.po": po("de", (source, "Neues aus Bolivien")), "g.csv": glossary})
    assert findings(onoma("check", "--table", "g.csv", "--format", "json"), "code") == []
