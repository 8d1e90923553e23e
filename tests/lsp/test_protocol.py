"""What no client library would send, written straight to the server's pipe."""

import json
import subprocess
import sys

import pytest

from lsp.drafts import RUTH

INITIALIZE = {"id": "start", "method": "initialize", "params": {"processId": None, "capabilities": {}}}
NOWHERE = {"textDocument": {"uri": "file:///no/such.usfm"}, "position": {"line": 0, "character": 0}}


def converse(*messages):
    """The answers by id, and the exit code."""
    bodies = (m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode() for m in messages)
    stream = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    run = subprocess.run(
        [sys.executable, "-m", "onoma", "serve"], input=stream, capture_output=True, timeout=60
    )
    assert run.stderr == b""
    frames = [
        json.loads(frame.partition(b"\r\n\r\n")[2]) for frame in run.stdout.split(b"Content-Length")[1:]
    ]
    return [
        (each["id"], each.get("error", {}).get("code")) for each in frames if "method" not in each
    ], run.returncode


def command(name, *arguments):
    return {"method": "workspace/executeCommand", "params": {"command": name, "arguments": arguments}}


def test_every_request_is_answered(project):
    uri = (project / "ruth.usfm").as_uri()
    document = {"uri": uri, "languageId": "usfm", "version": 1, "text": RUTH + "\ud800\0"}
    far = {"line": 10**6, "character": 10**6}
    cases = [
        ({"method": "textDocument/hover", "params": {}}, -32602),
        ({"method": "textDocument/hover"}, -32602),
        (
            {"method": "textDocument/hover", "params": {**NOWHERE, "position": {"line": -1, "character": 0}}},
            -32602,
        ),
        ({"method": "textDocument/hover", "params": NOWHERE}, None),
        ({"method": "textDocument/hover", "params": {"textDocument": document, "position": far}}, None),
        ({"method": "textDocument/completion", "params": {"textDocument": document, "position": far}}, None),
        ({"method": "textDocument/rename", "params": {**NOWHERE, "newName": "A"}}, -32803),
        ({"method": "textDocument/formatting", "params": {}}, -32601),
        ({"method": "no/such"}, -32601),
        ({"method": 7}, -32600),
        ({"method": "onoma/score", "params": {"uri": 7}}, -32602),
        ({"method": "onoma/score", "params": [1]}, -32602),
        ({"method": "onoma/score", "params": {"uri": "file://[/\0"}}, None),
        (command("onoma.nothing"), -32602),
        (command("onoma.applyFix", {"edit": 3}), -32602),
        (command("onoma.decide"), -32602),
        (command("onoma.decide", {"uri": uri, "id": "H1162", "action": "burn"}), -32602),
        (command("onoma.decide", {"uri": uri, "id": "nobody", "action": "ignore"}), -32803),
        (command("onoma.approveGuesses", {"uri": uri, "ids": "all"}), -32602),
    ]
    answers, code = converse(
        {"id": "early", "method": "textDocument/hover", "params": NOWHERE},
        INITIALIZE,
        b"{not json",
        b"[]",
        {"method": "textDocument/didOpen", "params": {}},
        {"method": "$/cancelRequest", "params": {"id": 999}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        *({"id": number, **request} for number, (request, _) in enumerate(cases)),
        {"id": "stop", "method": "shutdown"},
        {"id": "late", "method": "textDocument/hover", "params": NOWHERE},
        {"method": "exit"},
    )
    expected = [
        ("early", -32002),
        ("start", None),
        (None, -32700),
        (None, -32600),
        ("stop", None),
        ("late", -32600),
    ]
    expected += [(number, error) for number, (_, error) in enumerate(cases)]
    assert sorted(answers, key=str) == sorted(expected, key=str)
    assert code == 0


@pytest.mark.parametrize("last", [[{"method": "exit"}], []], ids=["exit", "hang up"])
def test_ending_without_a_shutdown_is_a_failure(last):
    assert converse(INITIALIZE, *last) == ([("start", None)], 1)


def test_a_choice_made_just_before_the_editor_closes_is_kept(tmp_path):
    book = tmp_path / "ruth.usfm"
    book.write_bytes(RUTH.encode())
    choice = command(
        "onoma.decide", {"uri": book.as_uri(), "id": "H458", "action": "choose", "value": "Elimelek"}
    )
    converse(INITIALIZE, {"id": 1, **choice}, {"id": 2, "method": "shutdown"}, {"method": "exit"})
    assert "rendering: Elimelek" in (tmp_path / "names.yaml").read_text("utf-8")


def test_values_from_a_later_protocol_are_ignored():
    kinds = {"valueSet": [1, 99]}
    capabilities = {
        "general": {"positionEncodings": ["utf-64", "utf-16"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["create", "copy"], "failureHandling": "pray"}},
        "textDocument": {
            "hover": {"contentFormat": ["asciidoc", "markdown"]},
            "documentSymbol": {"symbolKind": kinds},
            "completion": {"completionItemKind": kinds, "insertTextMode": 9},
            "publishDiagnostics": {"tagSupport": kinds},
        },
    }
    place = {"start": NOWHERE["position"], "end": NOWHERE["position"]}
    context = {"diagnostics": [{"range": place, "message": "", "severity": 9, "tags": [7]}], "triggerKind": 5}
    actions = {"textDocument": NOWHERE["textDocument"], "range": place, "context": context}
    answers, _ = converse(
        {**INITIALIZE, "params": {"processId": None, "capabilities": capabilities, "trace": "chatty"}},
        {"id": 1, "method": "textDocument/codeAction", "params": actions},
        {"id": 2, "method": "shutdown"},
    )
    assert dict(answers) == {"start": None, 1: None, 2: None}
