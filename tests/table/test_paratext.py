import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest

from drafts import file_at, read_layer
from onoma.core.problems import InputError
from onoma.table.file import File
from onoma.table.glossaries import paratext_export
from onoma.table.layers import merge
from onoma.table.paratext_settings import ParatextSettings, read_settings
from onoma.table.table import Decision, Layer


def rendering(id_, text, guess="false", denials=()):
    denied = "".join(f"<Denial>{denial}</Denial>" for denial in denials)
    return (
        f'<TermRendering Id="{id_}" Guess="{guess}"><Renderings>{text}</Renderings>'
        f"<Notes>ours</Notes><Denials>{denied}</Denials></TermRendering>\r\n"
    )


def term(id_, *verses, category="PN", gloss=""):
    listed = "".join(f"<Verse>{verse:09}00002</Verse>" for verse in verses)
    about = f"<Category>{category}</Category><Gloss>{gloss}</Gloss>"
    return f'<Term Id="{id_}">{about}<References>{listed}</References></Term>'


@pytest.fixture
def project(tmp_path):
    def read(*renderings, terms=()):
        listed = f"<BiblicalTermsList>{''.join(terms)}</BiblicalTermsList>"
        (tmp_path / "ProjectBiblicalTerms.xml").write_text(listed, "utf-8")
        path = tmp_path / "TermRenderings.xml"
        path.write_bytes(f"\ufeff<TermRenderingsList>\r\n{''.join(renderings)}</TermRenderingsList>".encode())
        layer = read_layer(path)
        assert not layer.mistakes
        return layer

    return read


def test_wildcards_comments_and_denials(project):
    layer = project(
        rendering("Πέτρος", "Pietari*||Simon ** Pietari (full (rare) || name)||", denials=["044003001"])
    )
    assert layer.decisions == (
        Decision("G4074", "Pietari", ("Pietari*", "Simon ** Pietari"), dismiss=("ACT 3:1",)),
    )


def test_a_guess_is_not_approved_but_its_denials_hold(project):
    layer = project(rendering("Πέτρος", "pie*", "true", [44003001]), rendering("Παῦλος", ""))
    assert layer == Layer((Decision("G4074", dismiss=("ACT 3:1",)),))


@pytest.mark.parametrize(
    ("id_", "text", "concept", "chosen"),
    [
        (unicodedata.normalize("NFD", "Ἰωάννης-2"), "Juan", "G2491", "Juan"),
        ("Alexander.1", "Alejandro", "G223", "Alejandro"),
        ("יהוה", "HERRA*", "H3068", "HERRA"),
        ("אֵלִיָּהוּ", "Elías", "H452", "Elías"),
        ("דָּוִד", "david*", "H1732", "David"),
        ("דָּוִיד", "داود", "H1732", "داود"),
        ("דָּנִיֵּאל (AR)", "Daniel", "H1841", "Daniel"),
        ("Ὀλοφέρνης (DC)", "Holofernes", "D-Holofernes", "Holofernes"),
        ("Ραγουήλ (DC)", "Ragüel", "D-Raguel", "Ragüel"),
    ],
)
def test_ids_join_the_bundled_names(project, id_, text, concept, chosen):
    assert {each.id: each.rendering for each in project(rendering(id_, text)).decisions}[concept] == chosen


@pytest.mark.parametrize(
    ("id_", "text"),
    [("πέτρος", "piedra"), ("Ἰούδας-1 (DC)", "Judas"), ("בְּרָכָה", "Segen")],
)
def test_a_word_that_only_looks_like_a_name_is_reported(project, id_, text):
    layer = project(rendering(id_, text))
    assert layer.decisions == ()
    assert [(notice.line, text in notice.message) for notice in layer.notices] == [(2, True)]


@pytest.mark.parametrize(
    ("id_", "text", "concept", "chosen"),
    [
        ("מֶלֶךְ-1", "rey", "H4428", "rey"),
        ("שַׁבָּת", "sábado*", "H7676", "sábado"),
        ("חֲמוֹר-1", "驴", "H2543", "驴"),
        ("קדשׁ", "santific*||santificar", "H6942", "santificar"),
        ("θεός", "Dios", "G2316", "Dios"),
        ("υἱὸς τοῦ ἀνθρώπου", "Hijo del Hombre", "G5207+G444", "Hijo del Hombre"),
    ],
)
def test_a_common_word_is_a_key_term(project, id_, text, concept, chosen):
    (decision,) = project(rendering(id_, text)).decisions
    assert (decision.id, decision.rendering, decision.kind) == (concept, chosen, "term")


def test_an_id_may_list_several_lemmas(project):
    assert {each.id for each in project(rendering("Σαούλ, Σαῦλος", "Saulo")).decisions} == {"G4549", "G4569"}


def test_without_verses_every_namesakes_rendering_is_right(project):
    layer = project(
        rendering("Ἰούδας-1", "Judah"), rendering("Ἰούδας-2", "Judas"), rendering("Ἰούδας-3", "Judas")
    )
    assert Decision("G2455", "Judas", ("Judah",)) in layer.decisions


def test_a_term_list_tells_namesakes_apart(project):
    terms = [term("Ἰούδας-1", 40026014, 42006016), term("Ἰούδας-2", 65001001, 42006016)]
    assert project(rendering("Ἰούδας-1", "Judas"), rendering("Ἰούδας-2", "Jude"), terms=terms).decisions == (
        Decision("G2455", accept=("Judas", "Jude")),
        Decision("G2455-1", "Judas", of="G2455", verses=("MAT 26:14",)),
        Decision("G2455-2", "Jude", of="G2455", verses=("JUD 1:1",)),
    )


def test_a_projects_own_term_is_placed_in_its_versification(project, tmp_path):
    own = [term("נָבִיא", 39003023, category="AT", gloss="prophet")]
    expected = Decision("prophet", "profeta", ("profeta*",), verses=("MAL 4:5",), kind="term")
    assert project(rendering("נָבִיא", "profeta*"), terms=own).decisions == (expected,)
    (tmp_path / "Settings.xml").write_text("<ScriptureText><Versification>1</Versification></ScriptureText>")
    assert project(rendering("נָבִיא", "profeta*"), terms=own).decisions[0].verses == ("MAL 3:23",)


def test_export_keeps_paratexts_ids_and_notes(project, tmp_path):
    peter = unicodedata.normalize("NFD", "Πέτρος")
    layer = project(
        rendering(peter, "Pietro"), rendering("Παῦλος", "Pablo (ask)"), rendering("ἀγάπη", "amor")
    )
    ours = (
        Decision("G4074", "Pedro", ("Pedro*",), dismiss=("ACT 3:1-2",)),
        Decision("H458", "Elimelec"),
        Decision("own", "Propio", source=("Own",)),
    )
    data, notices = paratext_export.write(
        merge([layer, Layer(ours)]), file_at(tmp_path / "TermRenderings.xml")
    )
    assert all(kept in data.decode() for kept in (f'Id="{peter}"', "Pablo (ask)", "amor", "<Notes>ours"))
    assert [notice.message[:7] for notice in notices] == ["Terms t", '"own" w']
    (tmp_path / "new.xml").write_bytes(data)
    assert tuple(each for each in read_layer(tmp_path / "new.xml").decisions if each.id != "G26") == (
        Decision("G4074", "Pedro", ("Pedro*",), dismiss=("ACT 3:1", "ACT 3:2")),
        Decision("G3972", "Pablo"),
        Decision("H458", "Elimelec"),
    )


def settings(tmp_path, body):
    (path := tmp_path / "Settings.xml").write_text(f"<ScriptureText>\n{body}</ScriptureText>", "utf-8-sig")
    return read_settings(file_at(path))


def test_settings(tmp_path):
    assert settings(tmp_path, "<Encoding>65001</Encoding>") == ParatextSettings(encoding="utf-8")
    assert settings(tmp_path, "<Encoding>28595</Encoding>").encoding == "iso8859-5"
    body = (
        "<Versification>5</Versification><Encoding>1251</Encoding><LanguageIsoCode>ru:::</LanguageIsoCode>"
        "<BiblicalTermsListSetting>Project:RU:Ours.xml</BiblicalTermsListSetting>"
    )
    assert settings(tmp_path, body) == ParatextSettings(5, "ru", "cp1251", "Ours.xml")


@pytest.mark.parametrize("body", ["<Encoding>legacy.map</Encoding>", "<Versification>9</Versification>"])
def test_unusable_settings_name_their_line(tmp_path, body):
    with pytest.raises(InputError, match=r"Settings\.xml:2: "):
        settings(tmp_path, body)


def test_a_common_noun_is_not_the_name_that_is_spelled_like_it(project):
    layer = project(rendering("מִגְדּוֹל", "tower*"), rendering("בְּרָכָה", "blessing*"))
    assert not {"H4024", "H1294"} & {decision.id for decision in layer.decisions}


def test_an_export_has_each_term_once():
    ours = (Decision("G2414", "Yerusalemu"), Decision("G2419", "Salemu"), Decision("G4074", reject=("X",)))
    data, _ = paratext_export.write(merge([Layer(ours)]), File(Path("TermRenderings.xml"), b""))
    assert data.count(b"<TermRendering ") == 1 and b"Yerusalemu||Salemu" in data


def test_export_takes_ids_from_the_projects_list(write, onoma):
    jesus = unicodedata.normalize("NFD", "Ἰησοῦς")
    listed = (
        term(f"{jesus}-1", 40001001, 40001016) + term(f"{jesus}-4", 51004011) + term("Παῦλος-2", 44013009)
    )
    table = (
        "concepts:\n  G2424: {rendering: Yesu}\n  justus: {of: G2424, verses: COL 4:11, rendering: Yoshua}\n"
    )
    files = {
        "p/names.yaml": table,
        "p/ProjectBiblicalTerms.xml": f"<BiblicalTermsList>{listed}</BiblicalTermsList>",
    }
    folder = write(files)
    assert onoma("export", "out.xml", "p").stderr == ""
    entries = ElementTree.parse(folder / "out.xml").getroot()
    assert {each.get("Id"): each.findtext("Renderings") for each in entries} == {
        f"{jesus}-1": "Yesu",
        f"{jesus}-4": "Yoshua",
    }


def test_export_leaves_a_namesakes_rendering_and_the_teams_comments(project, tmp_path):
    layer = project(rendering("Ἰούδας-1", "Judah"), rendering("Ἰούδας-2", "Judas||Iscariot (rare)"))
    table = merge([layer, Layer((Decision("G2455", "Yudas"),))])
    data, _ = paratext_export.write(table, file_at(tmp_path / "TermRenderings.xml"))
    texts = [each.findtext("Renderings") for each in ElementTree.fromstring(data)]
    assert texts == ["Judah", "Yudas||Iscariot (rare)"]
