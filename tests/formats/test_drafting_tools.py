import json

import pytest

from onoma.core.segments import Span
from onoma.formats import edits, read


def cell(value, id="a", **more):
    return {"kind": 2, "value": value, "metadata": {"type": "text", "id": id, **more}}


def notebook(*cells):
    return json.dumps({"cells": cells, "metadata": {}}, indent=2)


def verses(name, text):
    document = read(name, text)
    assert not document.problems
    return [(segment.ref, segment.text) for segment in document.segments]


def test_usj_in_any_order_of_keys():
    content = [
        {"code": "RUT", "type": "book", "marker": "id"},
        {"number": "1", "type": "chapter"},
        {"content": [{"number": "3", "type": "verse"}, 'Noemí\n"came" 😀'], "marker": "p", "type": "para"},
    ]
    text = json.dumps({"type": "USJ", "content": content})
    assert verses("a.json", text) == [("RUT 1:3", 'Noemí "came" 😀')]
    [verse] = read("a.usj", text).segments
    assert text[slice(*verse.locate(Span(0, 5)))] == "Noem\\u00ed"
    assert edits.replace(text, verse, Span(0, 5), "Zoë")[0].text == "Zo\\u00eb"


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.usj", '{"content": [\n"a" "b"]}', 2, "not valid JSON"),
        ("a.usj", '{"chapters": {}}', 1, "not USJ"),
        ("a.usj", "[" * 5000, 1, "limit"),
        ("a.codex", '{"pages": []}', 1, "no notebook"),
        ("a.codex", '{"cells": [\n{"value": "Hello", "metadata": {"id": "cue-1"}}]}', 2, "reference"),
    ],
    ids=range(5),
)
def test_a_mistake_has_its_line(name, text, line, cause):
    [problem] = read(name, text).problems
    assert (problem.line, cause in problem.message) == (line, True)


def test_the_cells_of_a_notebook():
    text = notebook(
        {"value": "Ruth 1", "metadata": {"type": "milestone", "id": "m"}},
        cell(
            "<span><b>A</b>na&nbsp;&amp; Eva</span><p>came<br>home</p>", "RUT 1:1", edits=[{"value": "Old"}]
        ),
        cell("and stayed.", "RUT 1:1:x7"),
        cell("Two", "u2", data={"globalReferences": ["RUT 1:2", "RUT 1:3"]}),
        cell("more", "u3", parentId="u2"),
        cell("Gone", "RUT 1:4", data={"deleted": True}),
        cell("Four", "RUT 1:4"),
        cell("<span>&lt;range&gt;</span>", "RUT 1:5"),
        cell("<span></span>", "RUT 1:6"),
    )
    assert verses("a.codex", text) == [
        ("RUT 1:1", "Ana\xa0& Eva came home and stayed."),
        ("RUT 1:2-3", "Two more"),
        ("RUT 1:4-5", "Four"),
        ("RUT 1:6", ""),
    ]


def test_a_fix_leaves_a_cells_history_alone():
    text = notebook(cell("<span>Old</span>", "RUT 1:1", edits=[{"value": "<span>Old</span>"}]))
    [verse] = read("a.codex", text).segments
    [fixed] = json.loads(edits.apply(text, edits.replace(text, verse, Span(0, 3), 'A&"B"')))["cells"]
    assert fixed == cell('<span>A&amp;"B"</span>', "RUT 1:1", edits=[{"value": "<span>Old</span>"}])
