import codecs
import os
import shutil
import subprocess
import sys

import pytest

from drafts import RUTH_TABLE, findings, ruth

DRAFT = "Murió \\pn Elimelek\\pn*, el marido de Noemí, según  Booz."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)
def test_only_the_safe_fix_is_written(write, onoma, mark, encoding, line_end):
    def saved(verse):
        return mark + ruth(verse).replace("\n", line_end).encode(encoding)

    folder = write({"names.yaml": RUTH_TABLE, "RUT.usfm": saved(DRAFT)})
    result = onoma("check", "--fix", "--format", "json")
    assert (folder / "RUT.usfm").read_bytes() == saved(DRAFT.replace("Elimelek", "Elimelec"))
    assert findings(result, "code") == [("inserted-name",)]
    assert "Fixed 1 name." in result.stderr


def test_a_guessed_code_page_gets_only_ascii(write, onoma):
    verse = "Murió Elimelek, el marido de Naomi, y quedó ella con sus dos hijos pequeños en aquel país."
    folder = write({"names.yaml": RUTH_TABLE, "RUT.usfm": ruth(verse).encode("cp1252")})
    result = onoma("check", "--fix")
    assert (folder / "RUT.usfm").read_bytes() == ruth(verse.replace("Elimelek", "Elimelec")).encode("cp1252")
    assert "only guessed" in result.stderr
    assert result.exit_code == 1


@pytest.mark.parametrize("charset", ["ISO-8859-2", "windows-1250"])
def test_a_fix_is_written_in_the_code_page_that_the_file_declares(write, onoma, charset):
    text = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n'
    text += '\nmsgid "To Silesia"\nmsgstr "Na Slask"\n'
    table = "concepts:\n  Silesia: {rendering: Śląsk, reject: [Slask]}\n"
    folder = write({"names.yaml": table, "pl.po": text})
    assert onoma("check", "--fix").exit_code == 0
    assert (folder / "pl.po").read_bytes() == text.replace("Slask", "Śląsk").encode(charset)


def test_only_the_named_files_are_fixed_in_each_project(write, onoma):
    draft = ruth("Murió Elimelek, el marido de Noemí.")
    folder = write({f"{project}/{name}": draft for project in "ab" for name in ("one.usfm", "two.usfm")})
    write({"a/names.yaml": RUTH_TABLE, "b/names.yaml": RUTH_TABLE})
    assert onoma("check", "--fix", "a/one.usfm", "b/two.usfm").exit_code == 0
    assert (folder / "a/two.usfm").read_text("utf-8") == (folder / "b/one.usfm").read_text("utf-8") == draft


def test_nothing_is_fixed_by_a_table_that_may_be_overruled(write, onoma):
    folder = write({"names.yaml": RUTH_TABLE, "later.yaml": "concepts: [", "RUT.usfm": ruth(DRAFT)})
    assert onoma("check", "--fix", "--table", "later.yaml").exit_code == 2
    assert (folder / "RUT.usfm").read_text("utf-8") == ruth(DRAFT)


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_a_link_does_not_lead_a_fix_out_of_the_project(write, onoma):
    folder = write({"p/names.yaml": RUTH_TABLE, "outside.usfm": ruth(DRAFT)})
    (folder / "p/RUT.usfm").symlink_to(folder / "outside.usfm")
    assert onoma("check", "--fix", "p").exit_code == 2
    assert (folder / "outside.usfm").read_text("utf-8") == ruth(DRAFT)


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal")
def test_a_process_told_to_end_while_writing_leaves_the_old_file_and_no_other(examples, tmp_path):
    shutil.copytree(examples / "ruth", tmp_path / "ruth")
    program = (
        "import os, signal; from onoma.__main__ import run; "
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); run()"
    )
    run = subprocess.run([sys.executable, "-c", program, "check", "--fix", tmp_path / "ruth"])
    old, new = (
        {path.name: path.read_bytes() for path in (top / "ruth").iterdir()} for top in (examples, tmp_path)
    )
    assert (run.returncode, new) == (143, old)


def test_a_diff_shows_the_fixes_and_writes_nothing(write, onoma):
    folder = write({"names.yaml": RUTH_TABLE, "RUT.usfm": ruth(DRAFT)})
    result = onoma("check", "--fix", "--diff")
    before, after, place, old, new = result.stdout.splitlines()
    assert (before, after, place[:2]) == ("--- RUT.usfm", "+++ RUT.usfm", "@@")
    assert new == "+" + old[1:].replace("Elimelek", "Elimelec") != "+" + old[1:]
    assert (result.exit_code, (folder / "RUT.usfm").read_text("utf-8")) == (1, ruth(DRAFT))
    onoma("check", "--fix")
    result = onoma("check", "--fix", "--diff")
    assert (result.exit_code, result.stdout) == (0, "")
    assert onoma("check", "--diff", "--format", "json").exit_code == 2


def test_a_fix_that_could_lose_a_stop_or_double_a_word_is_left_to_a_person(write, onoma):
    lines = [
        ("We saw Acme.", "Vimos Akme.", "Vimos Acme Inc."),
        ("Holland won.", "Holanda ganó.", "Los Países Bajos ganó."),
        ("We love Holland.", "Amamos los Holanda.", None),
        ("We left America. It rained.", "Dejamos U.S. Llovía.", None),
    ]
    table = """concepts:
  Acme: {rendering: Acme Inc., reject: [Akme]}
  Holland: {rendering: los Países Bajos, reject: [Holanda]}
  America: {rendering: América, reject: [U.S.]}
"""
    source, draft, fixed = ("".join(f"{line[at] or line[1]}\n" for line in lines) for at in range(3))
    folder = write({"names.yaml": table, "en.txt": source, "es.txt": draft})
    result = onoma("check", "es.txt", "--source", "en.txt", "--fix", "--format", "json")
    assert (folder / "es.txt").read_text(encoding="utf-8") == fixed
    assert findings(result, "found") == [("Holanda",), ("U.S.",)]


def test_a_full_stop_that_strayed_into_a_biblical_name_is_not_written(write, onoma):
    draft = ruth("Murió Elimelek el marido de Noemí.")
    folder = write({"names.yaml": "concepts:\n  H458: {rendering: Elimelec., reject: [Elimelek]}\n"})
    write({"RUT.usfm": draft})
    assert ("Elimelec.", False) in findings(onoma("check", "--fix", "--format", "json"), "expected", "safe")
    assert (folder / "RUT.usfm").read_text(encoding="utf-8") == draft


@pytest.mark.parametrize(
    ("line", "rendering", "fixed"),
    [
        ("Le port d'Olisipo.", "Ulisbonne", "Le port d'Ulisbonne."),
        ("Le port d'Olisipo.", "Lisbonne", None),
        ("Olisipo'ya gittim.", "Lisbo", "Lisbo'ya gittim."),
        ("Olisipo'ya gittim.", "Lizbon", None),
        ("Olisipo-ban lakom.", "Lizben", None),
        ("See Olisipo's port.", "Lisbon", "See Lisbon's port."),
    ],
)
def test_what_is_set_off_beside_a_name_must_still_suit_it(write, onoma, line, rendering, fixed):
    table = f"concepts:\n  Lisboa: {{rendering: {rendering}, reject: [Olisipo]}}\n"
    folder = write({"names.yaml": table, "pt.txt": "Vi Lisboa.\n", "xx.txt": line})
    result = onoma("check", "xx.txt", "--source", "pt.txt", "--fix")
    assert (folder / "xx.txt").read_text(encoding="utf-8") == (fixed or line)
    assert result.exit_code == (fixed is None)
