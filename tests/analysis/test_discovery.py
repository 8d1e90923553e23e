import os

import pytest

from drafts import PETER_TABLE, RUTH_TABLE, po, ruth
from onoma.analysis.translation import translation_of, translations_of
from onoma.workspace import discovery
from onoma.workspace.discovery import find_root
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Kind, Snapshot

PARATEXT = "<ScriptureText><Versification>4</Versification></ScriptureText>"
links = pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")


def relative(snapshot, paths):
    return [path.relative_to(snapshot.root).as_posix() for path in paths]


def groups(root):
    snapshot = Snapshot(root)
    return [(each.language, relative(snapshot, each.files)) for each in translations_of(snapshot)]


@pytest.mark.parametrize(
    "marker",
    [{"onoma.yaml": ""}, {"names.yaml": RUTH_TABLE}, {"names.pt-BR.yaml": ""}, {"Settings.xml": PARATEXT}],
)
def test_the_root_is_the_nearest_marked_folder(write, marker):
    folder = write({"onoma.yaml": "", "a/b/c/RUT.usfm": ruth(), **{f"a/{n}": t for n, t in marker.items()}})
    assert find_root(folder / "a/b/c/RUT.usfm") == folder / "a"


@pytest.mark.parametrize("foreign", [{"names.yaml": "- Ann\n- Bo\n"}, {"settings.xml": "<settings/>"}, {}])
def test_other_programs_files_mark_nothing(write, foreign):
    folder = write({"a/RUT.usfm": ruth(), **foreign})
    assert find_root(folder / "a/RUT.usfm") == folder / "a"


def test_a_table_in_the_home_folder_claims_nothing_below_it(write, monkeypatch):
    home = write({"names.yaml": RUTH_TABLE, "RUT.usfm": ruth(), "work/GEN.usfm": ruth()})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    assert find_root(home / "work/GEN.usfm") == home / "work"
    snapshot = Snapshot(home)
    assert snapshot.layout.files == [home / "RUT.usfm"]
    write({"work/EXO.usfm": ""})
    assert snapshot.refreshed() is snapshot


def test_an_unmarked_folder_is_not_crawled(write):
    folder = write({"RUT.usfm": ruth(), "deep/GEN.usfm": ruth()})
    snapshot = Snapshot(folder)
    assert snapshot.layout.files == [folder / "RUT.usfm"]
    write({"deep/EXO.usfm": ""})
    assert snapshot.refreshed() is snapshot


def test_only_translations_are_files_of_a_project(write):
    strangers = ["README.txt", "LICENSE.txt", "requirements-dev.txt", "notes.txt", "notes.md", "app.pot"]
    strangers += ["node_modules/a/de.po", ".git/x.usfm", "._RUT.usfm", "env/pyvenv.cfg", "env/lib/de.po"]
    strangers += ["old/RUT.usfm", "RUT.bak.usfm", "other/RUT.usfm"]
    settings = "source: en.txt\nexclude: [old, '*.bak.usfm']\n"
    folder = write({"onoma.yaml": settings, "other/onoma.yaml": "", "en.txt": "a\n", "draft.txt": "b\n"})
    write({"books/RUT.SFM": ruth()} | dict.fromkeys(strangers, "a\n"))
    snapshot = Snapshot(folder)
    assert relative(snapshot, snapshot.layout.files) == ["books/RUT.SFM", "draft.txt"]
    assert [name for name in strangers[:-1] if snapshot.kind(folder / name)] == []
    assert snapshot.kind(folder / "en.txt") is Kind.SOURCE
    assert snapshot.kind(folder / "onoma.yaml") is Kind.SETTINGS


def test_text_without_a_source_is_a_translation_only_with_references(write):
    folder = write({"list.txt": "milk\neggs\n", "ruth.txt": "RUT 1:3 Murió.\nRUT 1:4 Se casaron.\n"})
    write({"e/vref.txt": "RUT 1:3\n", "e/spa.txt": "Murió.\n"})
    assert Snapshot(folder).layout.files == [folder / "ruth.txt"]
    assert Snapshot(folder / "e").layout.files == [folder / "e/spa.txt"]


@pytest.mark.parametrize("measure", ["vref.txt", "source.txt"])
def test_text_of_quite_another_length_is_no_translation(write, onoma, measure):
    verses = "".join(f"RUT 1:{verse}\n" for verse in range(1, 11))
    write(
        {"vref.txt": verses}
        if measure == "vref.txt"
        else {measure: "We saw Oslo.\n" * 10, "onoma.yaml": f"source: {measure}"}
    )
    folder = write({"LEEME.txt": "Hola.\n", "gpl.txt": "Terms.\n" * 600})
    assert len(Snapshot(folder).layout.files) == 2
    write({"draft.txt": "b\n" * 10})
    result = onoma("check")
    assert result.exit_code != 2
    assert "LEEME.txt: is not taken for a translation" in result.stderr
    assert onoma("check", "LEEME.txt").exit_code == 2

    write({"slipped.txt": "b\n" * 8, "fr.txt": "b\n"})
    snapshot = Snapshot(folder)
    assert relative(snapshot, snapshot.layout.files) == ["draft.txt", "fr.txt", "slipped.txt"]
    snapshot = snapshot.with_text(folder / "LEEME.txt", "b\n" * 10)
    snapshot = snapshot.with_text(folder / "slipped.txt", "b\n")
    assert set(relative(snapshot, snapshot.layout.files)) == {"LEEME.txt", "draft.txt", "fr.txt"}


def test_a_foreign_names_file_is_left_alone(write):
    folder = write({"names.yaml": "- Ann\n- Bo\n"})
    assert Snapshot(folder).kind(folder / "names.yaml") is None


@links
def test_a_loop_of_links_ends_at_once(write):
    folder = write({"onoma.yaml": "", "a/RUT.usfm": ruth()})
    (folder / "a/up").symlink_to(folder)
    (folder / "self.usfm").symlink_to(folder / "self.usfm")
    snapshot = Snapshot(folder)
    assert relative(snapshot, snapshot.layout.files) == ["a/RUT.usfm", "self.usfm"]
    [problem] = translation_of(snapshot, folder / "self.usfm").check(folder / "self.usfm").draft.problems
    assert "symbolic links" in problem.message


@links
def test_the_source_is_known_through_a_link(write):
    folder = write({"p/onoma.yaml": "", "p/en.txt": "a\n", "p/draft.txt": "b\n"})
    (folder / "link").symlink_to(folder / "p")
    assert Snapshot(folder / "link", Options(source=folder / "p/en.txt")).layout.files == [
        folder / "link/draft.txt"
    ]


def test_a_project_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_PROJECT_ENTRIES", 3)
    snapshot = Snapshot(write({"onoma.yaml": ""} | {f"{n}/RUT.usfm": ruth() for n in range(4)}))
    assert snapshot.layout.files == []
    assert "more than 3 files" in snapshot.problems[0].message


def test_each_language_has_its_own_files_and_table(write):
    folder = write(
        {"onoma.yaml": "", "names.es.yaml": PETER_TABLE, "b/x.po": po("es"), "c/x.po": po("pt_br")}
    )
    write({"a/es/LC_MESSAGES/y.po": po(None, ("a", "b"))})
    assert groups(folder) == [("es", ["a/es/LC_MESSAGES/y.po", "b/x.po"]), ("pt-BR", ["c/x.po"])]
    spanish, portuguese = translations_of(Snapshot(folder))
    assert (set(spanish.table.decisions), spanish.table_path.name) == ({"peter", "john"}, "names.es.yaml")
    assert (set(portuguese.table.decisions), portuguese.table_path.name) == (set(), "names.pt-BR.yaml")


def test_the_plain_table_belongs_to_the_language_of_the_settings(write):
    folder = write(
        {"onoma.yaml": "language: es", "names.yaml": PETER_TABLE, "a.po": po("es"), "b.po": po("fr")}
    )
    tables = [(len(each.table.decisions), each.table_path.name) for each in translations_of(Snapshot(folder))]
    assert tables == [(2, "names.yaml"), (0, "names.fr.yaml")]


def test_a_header_cannot_choose_where_decisions_are_written(write):
    folder = write({"onoma.yaml": "", "a.po": po("es"), "b.po": po("x/../../y")})
    assert {each.table_path.parent for each in translations_of(Snapshot(folder))} == {folder}


def test_a_short_file_name_is_a_language_only_beside_another(write):
    folder = write({"onoma.yaml": "source: source.txt", "source.txt": "a\n", "mt.txt": "b\n"})
    assert groups(folder) == [(None, ["mt.txt"])]
    write({"fr.txt": "c\n"})
    assert groups(folder) == [("fr", ["fr.txt"]), ("mt", ["mt.txt"])]


@pytest.mark.parametrize(
    "editions",
    [
        [["NT/41MAT.usfm", "OT/08RUT.usfm"]],
        [["one/08RUT.usfm", "one/41MAT.usfm"], ["two/08RUT.usfm"]],
        [["08RUTabc.SFM", "41MATabc.SFM"], ["08RUTxyz.SFM"]],
        [["461CORV1909.SFM", "51COLRV1909.SFM", "COLRUT.SFM"]],
        [["Genesis.usfm", "Ruth copy.usfm", "Ruth.usfm"]],
    ],
)
def test_two_translations_of_one_book_are_learned_apart(write, editions):
    def text(name):
        return "\\id " + next(book for book in ("RUT", "MAT", "GEN", "COL", "1CO") if book in name.upper())

    folder = write({"onoma.yaml": ""} | {name: text(name) for names in editions for name in names})
    assert [files for _, files in groups(folder)] == editions
