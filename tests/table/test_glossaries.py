import datetime
import zipfile

import openpyxl
import pytest

from drafts import file_at, po, read_layer
from onoma.table.glossaries.languages import Languages
from onoma.table.loading import read_glossary
from onoma.table.table import Decision, Layer

PAIRS = [(("Peter",), "Pedro"), (("Naomi",), "Noemí")]


@pytest.fixture
def read(tmp_path):
    def read(content, name="names.csv", language=None, source_language=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_layer(path, language, source_language)

    return read


def pairs(layer):
    assert not layer.mistakes
    return [(decision.source, decision.rendering) for decision in layer.decisions]


@pytest.mark.parametrize(
    "content",
    [
        "source,target\nPeter,Pedro\nNaomi,Noemí",
        "\ufeffOur names;\r\n;\r\nSource;Target\r\nPeter ;Pedro\r\n;\r\nNaomi;Noemi\u0301\r\n;\r\n",
        "sep=;\rTARGET ;SOURCE \rPedro;Peter\rNoemí;Naomi\r",
        'No., Source term (en), Target term (es), Note\n1, "Peter", "Pedro", "a, b"\n2, Naomi, Noemí,\n',
        "id,source,target,kind\n1,Peter,Pedro,noun\nid,source,target,kind\n2,Naomi,Noemí,\n",
        "No.,Term,Translation\n1,Peter,\u200bPedro\n2,Naomi\u200e,Noemí\n",
        "English,Spanish\nsource,target\nPeter,Pedro\nNaomi,Noemí\n",
        "source\ttarget\r\nPeter\tPedro\r\nNaomi\tNoemí\r\n".encode("utf-16"),
        "source;target\r\nPeter;Pedro\r\nNaomi;Noemí\r\n".encode("cp1252"),
    ],
)
def test_csv_as_spreadsheets_save_it(read, content):
    layer = read(content)
    assert (pairs(layer), layer.notices) == (PAIRS, ())


@pytest.mark.parametrize(
    ("headings", "language", "source_language"),
    [
        ("en,x,es,de", "es", "en"),
        ("en-US,es-ES,es_MX,fr", "es-MX", None),
        ("English,Notes,Español,Deutsch", "spa", None),
        ("Term [en],Description [es],Term [es],Term [de]", "es", "en"),
        ("en,x,id,fr", "id", None),
        ("en,sn,rw,lg", "kin", None),
        ("en,sna,lug,kin", "lg-UG", None),
        ("en,Note,amo,Comment", None, None),
        ("English,,Amo,", "amo", None),
        ("English,,Timap,", "amo", None),
        ("source,de,es,fr", "es", None),
        ("Source,Target (de),Target (es),", "es", None),
        ("en,,target,", None, None),
    ],
)
def test_columns_headed_by_language(read, headings, language, source_language):
    content = f"{headings}\nPeter,a,Pedro,b\nNaomi,c,Noemí,d\n"
    assert pairs(read(content, "names.csv", language, source_language)) == PAIRS


def test_english_is_the_source_among_several_languages(read):
    assert pairs(read("fr,es,en\nPierre,Pedro,Peter\nNoémi,Noemí,Naomi\n", language="es")) == PAIRS


def test_the_projects_language_outranks_the_order_of_columns(read):
    content = "es,en\nPedro,Peter\nNoemí,Naomi\n"
    assert pairs(read(content, language="es")) == PAIRS
    assert '"es" is read as the source' in read(content).notices[0].message


@pytest.mark.parametrize(
    ("content", "language", "line", "cause"),
    [
        ("target,reject\nPedro,Pietro\n", None, None, "no row of headings"),
        ("1,Peter,Pedro,person\n", None, None, "no row of headings"),
        ("", None, None, "no row of headings"),
        ("en,es,de\nPeter,Pedro,Petrus\n", None, 1, "--language"),
        ("en,es\nPeter,Pedro\n", "de", 1, 'no terms in the language "de"'),
        ('source,target\nPeter,"Pedro\nJohn,Juan\n', None, 2, "never closed"),
        (f"source,target\nPeter,{'x' * 200_000}\n", None, 2, "too long"),
        (b"\x89PNG\r\n\x1a\n\0", None, None, "binary"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unusable_sheet_names_the_cause(read, content, language, line, cause):
    (mistake,) = read(content, language=language).mistakes
    assert (mistake.path.name, mistake.line) == ("names.csv", line)
    assert cause in mistake.message


def test_rows_for_one_source_are_one_concept(read):
    content = (
        "source,target,accept,status\nPeter,Piedro,,Forbidden\nPeter | Simon Peter,Pedro,Pedr*; Simón,\n"
        "PETER,Cefas,,\njob,empleo,,\nJob,Job,,\nH3068,Yahvé,,\n"
    )
    assert read(content).decisions == (
        Decision(
            "peter",
            "Pedro",
            ("Pedr*", "Simón", "Cefas"),
            ("Piedro",),
            source=("Peter", "Simon Peter", "PETER"),
        ),
        Decision("job", "empleo", source=("job",)),
        Decision("job-2", "Job", source=("Job",)),
        Decision("H3068", "Yahvé"),
    )


def test_a_form_that_is_also_right_is_not_rejected(read):
    layer = read("source,target,status,kind\nPeter,Pedro\0,,Person.\nPeter,Pedro,deprecated,\n")
    assert layer.decisions == (Decision("peter", "Pedro", kind="person", source=("Peter",)),)
    assert "both right and ruled out" in layer.notices[0].message


def test_what_cannot_be_placed_is_listed_and_a_check_sums_it_up(read, tmp_path):
    layer = read("source,target\nPeter,Pedro\nJohn,\n,Juan\nMary, his mother,María\nAll,*\n")
    assert pairs(layer) == PAIRS[:1]
    assert [(notice.line, "4 entries" in notice.message) for notice in layer.notices] == [(3, True)]
    assert [
        notice.line for notice in read_glossary(file_at(tmp_path / "names.csv"), Languages()).notices
    ] == [
        3,
        4,
        5,
        6,
    ]


def test_a_workbook_as_people_keep_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this glossary"])
    sheet = book.create_sheet("People")
    for row in (["Our names"], [], [None, "Source", "Target"], [None, "Peter", "Pedro", "a note"], []):
        sheet.append(row)
    for row in ([None, 1.1, 7], [None, "May 1", datetime.date(2020, 5, 1)], [None, "John", "#N/A"]):
        sheet.append(row)
    sheet["B6"].number_format = "0.00"
    for title, row in (("More", ["Naomi", "Noemí"]), ("Old", ["Peter", "Piedro"])):
        book.create_sheet(title).append(["source", "target"])
        book[title].append(row)
    book["Old"].sheet_state = "hidden"
    book.save(path := tmp_path / "names.XLSX")
    layer = read_glossary(file_at(path), Languages())
    assert pairs(layer) == [PAIRS[0], (("1.10",), "7"), PAIRS[1]]
    assert layer.decisions[0].accept == ()
    assert [notice.line for notice in layer.notices] == [7, 8]


@pytest.mark.parametrize(
    ("part", "cause"),
    [(b"x", "damaged"), (b"<!DOCTYPE a [<!ENTITY b 'c'>]>", "entity"), (None, "unpacks")],
)
def test_a_bad_workbook_is_refused(tmp_path, part, cause):
    with zipfile.ZipFile(
        path := tmp_path / "names.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/workbook.xml", part or bytes(51 * 2**20))
    assert cause in read_layer(path).mistakes[0].message


TBX_2 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en"><text><body><termEntry id="peter">
<langSet xml:lang="es-ES">
<tig><term>Piedro</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<tig><term>Cefas</term></tig>
<ntig><termGrp><term>Pe<hi>dro</hi></term>
<termNote type="normativeAuthorization">preferredTerm</termNote></termGrp></ntig></langSet>
<langSet xml:lang="en-US"><tig><term>Peter</term></tig></langSet>
</termEntry></body></text></martif>"""
TBX_3 = """<tbx type="TBX-Basic" style="dct" xml:lang="es" xmlns="urn:iso:std:iso:30042:ed-2"
xmlns:min="urn:x">
<text><body><conceptEntry id="peter"><langSec xml:lang="en"><termSec><term>Peter</term></termSec></langSec>
<langSec xml:lang="es"><termSec><term>Pedro</term></termSec>
<termSec><term>Cefas</term>
<min:administrativeStatus>admittedTerm-admn-sts</min:administrativeStatus></termSec>
<termSec><term>Piedro</term><min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus>
</termSec></langSec></conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize(
    ("content", "language"), [(TBX_2, None), (TBX_2, "spa"), (TBX_3, "es")], ids=["2", "2", "3"]
)
def test_tbx(read, content, language):
    layer = read(content, "names.tbx", language)
    assert layer == Layer((Decision("peter", "Pedro", ("Cefas",), ("Piedro",), source=("Peter",)),))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<!DOCTYPE martif [<!ENTITY a 'aaa'>]><martif>&a;</martif>", "entity"),
        ("<martif>" + "<a>" * 100, "levels deep"),
        ("<martif>\n<text></martif>", ":2: not valid XML"),
        ("<html/>", "neither TBX"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused(read, content, cause):
    assert cause in str(read(content, "names.tbx").mistakes[0])


def test_an_unknown_format_is_refused(read):
    assert "Save it as" in read("x", "names.ods").mistakes[0].message


@pytest.mark.parametrize(
    ("row", "source", "forms"),
    [
        ("save\topslaan/bewaren", ["save"], ["opslaan", "bewaren"]),
        ("folder, directory\tOrdner", ["folder", "directory"], ["Ordner"]),
        ("tag [verb]\tmarkieren (selten: taggen), kennzeichnen", ["tag"], ["markieren", "kennzeichnen"]),
        ("Uighur; Uyghur\tUigurisch", ["Uighur", "Uyghur"], ["Uigurisch"]),
        ("user\tBenutzer/in", ["user"], ["Benutzer"]),
        ("TCP/IP\tTCP/IP", ["TCP/IP"], ["TCP/IP"]),
        ("kph\tkm/h", ["kph"], ["km/h"]),
        ("South Korea\tKorea, Republik", ["South Korea"], ["Korea, Republik"]),
        ("Cocos (Keeling) Islands\tKokosinseln", ["Cocos (Keeling) Islands"], ["Kokosinseln"]),
        ("Onoma\t(do not translate)", ["Onoma"], ["Onoma"]),
        ('<p><b>Geneva</b></p>\t<span lang="fr">Gen&egrave;ve</span>', ["Geneva"], ["Genève"]),
        ("AT&amp;T\tAT&T", ["AT&T"], ["AT&T"]),
        ("<br> tag\tbalise <br>", ["<br> tag"], ["balise <br>"]),
    ],
)
def test_alternatives_and_notes(read, row, source, forms):
    (decision,) = read(f"source\ttarget\n{row}\n", "a.tsv").decisions
    assert (list(decision.source), list(decision.forms)) == (source, forms)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('# ours\nPeter\tPedro\ta "rock\nNaomi\tNoemí\n', "glossary.txt"),
        ('"Peter"\t"Pedro"\n"Naomi"\t"Noemí"\n', "glossary.txt"),
        ("Peter;Pedro\r\nNaomi;Noemí\r\n", "a.csv"),
    ],
)
def test_a_glossary_without_headings(read, text, name):
    assert pairs(read(text, name)) == PAIRS


def test_an_entry_that_looks_like_headings_is_an_entry(read):
    assert len(read("Peter\tPedro\nEnglish\tanglais\nNaomi\tNoemí\n", "glossary.txt").decisions) == 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Onoma\n", "keep.txt"),
        ("Term\nOnoma\n", "keep.csv"),
        ("source,target,Do not translate\nOnoma,,yes\n", "a.csv"),
        (
            '<martif><termEntry><descrip type="translatable">false</descrip>'
            '<langSet xml:lang="en"><tig><term>Onoma</term></tig></langSet></termEntry></martif>',
            "a.tbx",
        ),
    ],
)
def test_what_is_not_to_be_translated(read, text, name):
    assert pairs(read(text, name, "de")) == [(("Onoma",), "Onoma")]


def test_a_strict_workbook(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (("source", "target"), ("Peter", "Pedro"), ("Naomi", "Noemí")):
        book.active.append(row)
    book.save(tmp_path / "usual.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "usual.xlsx") as usual,
        zipfile.ZipFile(tmp_path / "s.zip", "w") as strict,
    ):
        for name in usual.namelist():
            part = usual.read(name)
            for area in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                old = b"http://schemas.openxmlformats.org/%s/2006/" % area
                part = part.replace(old, b"http://purl.oclc.org/ooxml/%s/" % area)
            strict.writestr(name, part)
    assert pairs(read((tmp_path / "s.zip").read_bytes(), "strict.xlsx")) == PAIRS


def test_a_glossary_in_the_folder_is_offered_until_it_is_used(write, onoma):
    write(
        {
            "es.po": po("es", ("Peter left", "Se fue")),
            "terms.csv": "en,es\nPeter,Pedro\n",
            "n.csv": "a,b\n1,2\n",
        }
    )
    result = onoma("check")
    assert result.stderr.count("looks like a glossary") == 1 and "Pedro" not in result.stdout
    onoma("import", "terms.csv")
    assert "glossary" not in onoma("check").stderr
