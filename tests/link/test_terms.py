import pytest

from drafts import findings, po
from onoma.link.terms import find_term


@pytest.mark.parametrize(
    ("form", "text", "found"),
    [
        ("Calque", "Fusionner les calques", "calques"),
        ("map", "Kies een doelmap", "doelmap"),
        ("map", "Een complete bitmapafbeelding", None),
        ("fenêtre", "Fermer les autres fenêtres", "fenêtres"),
        ("outil", "Choisir l'outil", "l'outil"),
        ("einfügen", "Die Zeile wurde eingefügt", "eingefügt"),
        ("einfügen", "Fügen Sie die Zeile ein", "Fügen"),
        ("abbrechen", "Der Abbruch misslang", "Abbruch"),
        ("Ausdruck", "Zwei Ausdrücke", "Ausdrücke"),
        ("жёсткий диск", "На жёстком диске нет места", "жёстком диске"),
        ("barre d'outils", "Les barres d'outils", "barres d'outils"),
        ("жёсткий диск", "На диске нет места", None),
        ("Verzeichnis", "Das Verzeichis fehlt", None),
        ("Ordner", "Der Ordnre fehlt", None),
        ("Referenz", "Eine reference fehlt", None),
    ],
)
def test_a_term_inflects_and_compounds(form, text, found):
    span = find_term(text, [form], "reference", [], is_sure=True)
    assert (span and text[slice(*span)]) == found


def test_what_may_be_a_name_is_not_sought_inside_words():
    assert find_term("Over the Jordan they dance", ["Dan"], "Dan", [], is_sure=False) is None


@pytest.mark.parametrize(
    ("source", "target", "codes"),
    [
        ("Rename the user account.", "Das Benutzerkonto umbenennen.", []),
        ("Rename the account.", "Den Zugang umbenennen.", ["missing-name"]),
        ("Rename the account.", "Das Girokonto umbenennen.", ["rejected-rendering"]),
    ],
)
def test_terms_share_a_compound_unless_it_is_ruled_out(write, onoma, source, target, codes):
    glossary = "source,target,reject\nuser,Benutzer,\naccount,Konto,Girokonto\n"
    write({"de.po": po("de", (source, target)), "g.csv": glossary})
    result = onoma("check", "--table", "g.csv", "--format", "json")
    assert [code for (code,) in findings(result, "code")] == codes
