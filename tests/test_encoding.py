import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drafts import RUTH_TABLE, po, ruth
from onoma.core.encoding import TextFile, declared_encoding, decode
from onoma.core.problems import InputError

PATH = Path("a.txt")
CODE_PAGES = [
    ("cp1252", "source;target\r\nNaomi;Noemí\r\nJoseph;José\r\n"),
    ("cp1252", "\\v 3 Murió Elimelec, el marido de Noemí, y ella quedó sola.\n"),
    ("cp1250", "source;target\r\nLuke;Łukasz\r\nPaul;Paweł\r\n"),
    ("cp1251", "version: 1\nconcepts:\n  martha:\n    rendering: Марфа\n"),
    ("cp1253", "source;target\r\nPeter;Πέτρος\r\nPaul;Παύλος\r\n"),
    ("cp1254", "source;target\r\nJesus;İsa\r\nSatan;Şeytan\r\n"),
    ("cp1255", "source;target\r\nDavid;דוד\r\nMoses;משה\r\n"),
    ("cp1256", "ثم جاء بطرس إلى المدينة مع يوحنا\n"),
    ("cp932", "そしてペテロは泣いた。\n"),
    ("gbk", "于是彼得和约翰来到了城里。\n"),
]


@pytest.mark.parametrize(("encoding", "text"), CODE_PAGES)
def test_a_clear_code_page_is_read_and_known_to_be_a_guess(encoding, text):
    file = decode(text.encode(encoding), PATH)
    assert (file.text, file.guessed) == (text, True)


@given(
    st.sampled_from(
        ["", '<?xml version="1.0" encoding="windows-1251"?>', "charset=CP1252\n", "MZ", "x" * 250_000]
    ),
    st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")),
    st.sampled_from([None, "cp1252"]),
)
def test_valid_utf8_is_never_read_as_anything_else(start, text, declared):
    file = decode((start + text).encode(), PATH, declared)
    assert file.text == start + text
    assert text.isascii() or file == TextFile(start + text)


HEADER = 'msgid ""\nmsgstr ""\n"Language: pl\\n"\n"Content-Type: text/plain; charset=%s\\n"\n'


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        (HEADER % "ISO-8859-2", "iso8859-2"),
        ("# A translator\n" * 5000 + HEADER % "KOI8-R", "koi8-r"),
        (HEADER % '"\n"windows-1250', "cp1250"),
        (HEADER % "UTF-8", "utf-8"),
        (HEADER % "Shift_JIS", "cp932"),
        (HEADER % "CHARSET", None),
        ('msgid "Content-Type: text/html; charset=KOI8-R"\nmsgstr ""', None),
        ("<?xml version='1.0' encoding='windows-1251'?>", "cp1251"),
        ('<?xml version="1.0" encoding="rot13"?>', None),
        ("\\id RUT\r\\ide CP-1252\r", "cp1252"),
        ("\\id RUT\n\\ide 65001\n", "utf-8"),
        ("\\id RUT\n\\ide Custom (legacy.ttf)\n", None),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_a_file_declares(text, codec):
    assert declared_encoding(text) == codec


def test_the_file_outranks_its_project():
    text = HEADER % "ISO-8859-2" + "# Śląsk"
    assert decode(text.encode("iso8859-2"), PATH, "cp1252") == TextFile(text, "iso8859-2")
    assert decode(b"<usx/>", PATH, "cp1252").encoding == "utf-8"


@pytest.mark.parametrize(
    ("data", "stated"),
    [
        ("Руфь\r\nВооз\r\n".encode() + b"\x92", None),
        ("Noemí\n\n".encode() + b"d\x92Israel", None),
        ("Ноеминь и Елимелех\n\n".encode() + b"\x92", "cp1251"),
        ("\\id RUT\n\\ide UTF-8\nMurió Elimelec".encode("cp1252"), None),
        ("\n\nMurió Elimelec".encode("cp1252"), "utf-8"),
    ],
)
def test_a_stray_byte_is_refused_with_its_line(data, stated):
    with pytest.raises(InputError, match=r"a\.txt:3: has a byte .* not UTF-8"):
        decode(data, PATH, stated)


def test_a_doubtful_code_page_is_refused_until_it_is_stated(write, onoma):
    glossary = "source,target,reject\nAthens,Athènes,Athenes\nCrete,Crète,\nEve,Ève,\n"
    folder = write({"fr.po": po("fr", ("To Athens", "Vers Athenes")), "g.csv": glossary.encode("cp1252")})
    refused = onoma("check", "--table", "g.csv", "--fix")
    assert refused.exit_code == 2 and "cp1250 or cp1252" in refused.stderr and "encoding:" in refused.stderr
    write({"onoma.yaml": "encoding: Windows-1252\n"})
    assert onoma("check", "--table", "g.csv", "--fix").exit_code == 0
    assert "Vers Athènes" in (folder / "fr.po").read_text("utf-8")


@pytest.mark.parametrize("name", ["RUT.usfm", "names.yaml", "onoma.yaml", "g.csv", "custom.vrs"])
def test_a_file_in_conflict_is_named_and_left_alone(write, onoma, name):
    files = {
        "RUT.usfm": ruth("Murió Elimelek, el marido de Noemí."),
        "names.yaml": RUTH_TABLE,
        "onoma.yaml": "tables: [g.csv]\n",
        "g.csv": "source,target\nBoaz,Booz\n",
        "custom.vrs": "# none\n",
    }
    line = files[name].count("\n") + 1
    files[name] += "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n"
    folder = write(files)
    result = onoma("check", "--fix")
    assert result.exit_code == 2 and f"{name}:{line}: has git's conflict markers" in result.stderr
    onoma("approve", "--name", "Orpah=Orfa")
    assert (folder / name).read_text("utf-8") == files[name]


def test_piped_output_is_utf8_whatever_the_code_page(write):
    folder = write({"RUT.usfm": ruth("Умер муж."), "names.yaml": "concepts: {H458: {rendering: Елимелех}}"})
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([sys.executable, "-m", "onoma", "check"], cwd=folder, env=env, capture_output=True)
    assert "Елимелех" in run.stdout.decode()
