import shutil
from functools import partial
from unicodedata import normalize

import pytest
from lsprotocol import types

from lsp.drafts import GLOSSARY, RUTH, TABLE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PO = """\
msgid ""
msgstr "Language: es\\n"

msgid "Fly to \\"London\\" on %s"
msgstr ""
"Vuele a "
"\\"NAME\\" el %s"
"""
XLIFF_1 = """\
<xliff version="1.2"><file source-language="en" target-language="es"><body>
<trans-unit id="a"><source>Fly &amp; stay in <g id="1">London</g></source>
<target>Vuele &amp; quédese en <g id="1">NAME</g></target></trans-unit>
</body></file></xliff>
"""
XLIFF_2 = """\
<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="es"><file id="f">
<unit id="a"><segment><source>Fly to London</source><target><![CDATA[Vuele a NAME]]></target></segment></unit>
</file></xliff>
"""
USX = """\
<usx version="3.0"><book code="RUT" style="id"/><chapter number="1" style="c"/>
<para style="p"><verse number="3" style="v"/>Then <char style="pn">NAME</char>, Naomi’s husband, died.</para>
</usx>
"""
USJ = """\
{"type": "USJ", "content": [{"type": "book", "code": "RUT"}, {"type": "chapter", "number": "1"},
 {"type": "para", "marker": "p", "content": [{"type": "verse", "number": "3"},
  "\\"Then\\" ", {"type": "char", "marker": "pn", "content": ["NAME"]}, ", Naomi\\u2019s husband, died."]}]}
"""
CODEX = """\
{"cells": [{"kind": 2, "value": "<span>Then <b>NAME</b>, Naomi&rsquo;s husband, died.</span>",
  "metadata": {"type": "text", "id": "RUT 1:3"}}]}
"""
VERSE = "Then NAME, the husband of Naomi, died.\n"
SOURCE = "Good morning.\nFly to London.\nThank you.\n"
LINES = "Buenos días.\nVuele a NAME.\nGracias.\n"
FROM_ENGLISH = {"names.yaml": GLOSSARY, "en.txt": SOURCE, "onoma.yaml": "source: en.txt\nlearn: false\n"}


def write(folder, files):
    for name, text in {"onoma.yaml": "learn: false\n", **files}.items():
        (folder / name).write_bytes(text.encode())


@pytest.mark.parametrize(
    ("name", "text", "beside"),
    [("es.po", PO, {}), ("a.xlf", XLIFF_1, {}), ("b.xliff", XLIFF_2, {}), ("es.txt", LINES, FROM_ENGLISH)],
    ids=["po", "xliff 1.2", "xliff 2", "lines"],
)
async def test_a_finding_links_to_its_source_and_is_fixed(editor, tmp_path, name, text, beside):
    write(tmp_path, {"names.yaml": GLOSSARY, name: text.replace("NAME", "Ginebra"), **beside})
    draft = editor.open(tmp_path / name)
    [diagnostic] = await draft.diagnostics()
    assert (diagnostic.code, draft.under(diagnostic.range)) == ("wrong-name", "Ginebra")
    link = diagnostic.related_information[0].location
    assert (editor.buffers.get(link.uri) or editor.open(link.uri)).under(link.range) == "London"
    assert "\n> Fly " in await draft.hover("Gine|bra")
    await draft.choose("Vue|le", "Replace with “Londres”")
    assert draft.text == text.replace("NAME", "Londres")
    assert await draft.diagnostics() == []


@pytest.mark.parametrize(
    ("name", "text", "beside"),
    [
        ("ruth.usx", USX, {}),
        ("ruth.usj", USJ, {}),
        ("RUT.codex", CODEX, {}),
        ("ruth.txt", f"RUT 1:3 {VERSE}", {}),
        ("eng.txt", VERSE, {"vref.txt": "RUT 1:3\n"}),
    ],
    ids=["usx", "usj", "codex", "references", "vref"],
)
async def test_scripture_in_other_formats(editor, tmp_path, name, text, beside):
    write(tmp_path, {"names.yaml": TABLE, name: text.replace("NAME", "Boaz"), **beside})
    draft = editor.open(tmp_path / name)
    assert await draft.marks() == [("wrong-name", "Boaz")]
    await draft.choose("hus|band", "Replace with “Elimelech”")
    assert draft.text == text.replace("NAME", "Elimelech")
    assert await draft.marks() == []


@pytest.mark.parametrize(
    ("example", "name", "wrong", "right"),
    [
        ("btt", "01/03.txt", "Then Boaz", "Then Elimelech"),
        ("json", "locales/es.json", "mos a Londres", "mos a Ginebra"),
        ("yaml", "locales/es.yml", "mos a Londres", "mos a Ginebra"),
        ("android", "res/values-es/strings.xml", "mos a Londres", "mos a Ginebra"),
        ("properties", "messages_es.properties", "mos a Londres", "mos a Ginebra"),
        ("subtitles", "pilot.es.srt", "mos\na Londres", "mos\na Ginebra"),
        ("markdown", "guide.es.md", "mos\na Londres", "mos\na Ginebra"),
        ("qt", "app_es.ts", "mos a Londres", "mos a Ginebra"),
        ("tmx", "trips.tmx", "mos a Londres", "mos a Ginebra"),
    ],
    ids=lambda value: value[:10],
)
async def test_an_example_is_checked_and_fixed(editor, tmp_path, examples, example, name, wrong, right):
    shutil.copytree(examples / example, tmp_path, dirs_exist_ok=True)
    write(tmp_path, {})
    draft = editor.open(tmp_path / name)
    text = draft.text
    assert await draft.marks() == [("wrong-name", wrong.split()[-1])]
    await draft.choose(f"{wrong[:-2]}|{wrong[-2:]}", f"Replace with “{right.split()[-1]}”")
    assert draft.text == text.replace(wrong, right)
    assert await draft.marks() == []


async def test_a_change_to_a_twin_rechecks_the_translation(editor, tmp_path, examples):
    shutil.copytree(examples / "json", tmp_path, dirs_exist_ok=True)
    draft = editor.open(tmp_path / "locales/es.json")
    assert await draft.marks(bool) == [("wrong-name", "Londres")]
    editor.open(tmp_path / "locales/en.json").type("Geneva", "London")
    await draft.diagnostics(lambda diagnostics: not diagnostics)
    assert {each.uri for each in editor.published} == {draft.uri}


async def test_a_dismissal_follows_its_line(editor, tmp_path):
    write(tmp_path, FROM_ENGLISH)
    draft = editor.open(tmp_path / "es.txt", LINES.replace("a NAME", "allí"))
    assert await draft.marks() == [("missing-name", "Vuele allí.")]
    await draft.choose("Vue|le", "Dismiss here: this line is right as it is (London)")
    editor.open(tmp_path / "en.txt").type("|Good", "Hello.\n")
    draft.type("|Buenos", "Hola.\n")
    await draft.diagnostics(lambda diagnostics: not diagnostics)


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_change_to_the_source_rechecks_the_translation(editor, tmp_path, is_open):
    write(tmp_path, FROM_ENGLISH)
    draft = editor.open(tmp_path / "es.txt", LINES.replace("NAME", "Londres"))
    assert await draft.marks() == []
    if is_open:
        editor.open(tmp_path / "en.txt").type("London", "Geneva")
    else:
        (tmp_path / "en.txt").write_text(SOURCE.replace("London", "Geneva"))
    assert await draft.marks(bool) == [("wrong-name", "Londres")]
    assert {each.uri for each in editor.published} == {draft.uri}


async def test_unequal_line_counts_give_one_diagnostic(editor, tmp_path):
    write(tmp_path, {**FROM_ENGLISH, "en.txt": SOURCE * 20})
    draft = editor.open(tmp_path / "es.txt", LINES.replace("NAME", "Londres") * 20)
    draft.type("Gracias.\n", "")
    [diagnostic] = await draft.diagnostics()
    assert diagnostic.message.startswith("This file has 59 lines, but its source en.txt has 60.")
    assert diagnostic.range.start.line <= 3


async def test_a_malformed_file_says_where(editor, tmp_path):
    write(tmp_path, {"names.yaml": GLOSSARY})
    [diagnostic] = await editor.open(tmp_path / "a.xlf", XLIFF_1.replace("NAME</g>", "Londres")).diagnostics()
    assert (diagnostic.range.start.line, diagnostic.severity) == (2, 1)


async def test_a_book_with_its_accents_apart_stays_so(editor, tmp_path):
    nfd = partial(normalize, "NFD")
    write(tmp_path, {"names.yaml": TABLE.replace("Naomi", "Nóomí")})
    text = nfd(RUTH.replace("Naomi", "Nóomí").replace("the", "thé"))
    ruth = editor.open(tmp_path / "ruth.usfm", text.replace(nfd("of Nóomí"), nfd("of Nóemí")))
    assert await ruth.marks() == [("misspelled-name", nfd("Nóemí"))]
    await ruth.choose("hus|band", "Replace with “Nóomí”")
    assert ruth.text == text

    ruth.type(nfd("[Nóomí] said"), nfd("Nó"))
    params = types.CompletionParams(ruth.id, ruth.find(nfd("Nó| said")).start)
    [item] = (await editor.client.text_document_completion_async(params)).items
    ruth.apply([item.text_edit])
    assert (item.label, ruth.text) == (nfd("Nóomí"), text)

    await ruth.rename(nfd("with N|óomí"), "Naémi")
    assert ruth.text == text.replace(nfd("Nóomí"), nfd("Naémi"))
