"""Seeded random editing, over the protocol."""

import random
import re
from collections import Counter

import pytest
from lsprotocol import types

from lsp.drafts import RUTH
from onoma.analysis.learning import learn
from onoma.analysis.translation import translation_of
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.store import Store

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = re.compile(r"Boaz|Naomi|Ruth|Orpah|Moab\b|Elimelech|Yahweh")
NAMES = ["Boaz", "Baoz", "Naomi", "Noami", "Ruth", "Jehovah", "Judah", "she", "Yahweh"]
SCRAPS = [
    *NAMES,
    " ",
    "",
    "\n",
    "\r\n",
    "\u2028",
    "😀",
    "é",
    "\\v 7 ",
    "\\c 2\n",
    "\\nd ",
    "\\nd*",
    "\\f + ",
    "\\",
]


def cold(path, text):
    """What a process that has seen nothing else finds."""
    translation = translation_of(Snapshot(path.parent, store=Store({path: text})), path)
    translation = learn(translation)
    return [
        (each.code, translation.message(each), each.underlined) for each in translation.check(path).findings
    ]


def seen(buffer, diagnostics):
    return [
        (each.code, each.message, (buffer.offset(each.range.start), buffer.offset(each.range.end)))
        for each in diagnostics
        if each.code
    ]


def edit_at_random(buffer, chance):
    # Not between a CR and its LF, where no editor has a position.
    places = [at for at in range(8, len(buffer.text) + 1) if buffer.text[at - 1 : at + 1] != "\r\n"]
    first = chance.randrange(len(places))
    last = min(first + chance.choice([0, 0, 1, 5, 60]), len(places) - 1)
    buffer.splice(places[first], places[last], chance.choice(SCRAPS))


@pytest.mark.parametrize("seed", range(3))
async def test_edits_give_the_cold_result(editor, project, ruth, seed):
    chance = random.Random(seed)
    for _ in range(15):
        for _ in range(chance.randint(1, 3)):
            edit_at_random(ruth, chance)
        # An edit of several lines is no typing, so no finding waits.
        ruth.splice(0, len(ruth.text), ruth.text)
        assert seen(ruth, await ruth.diagnostics()) == cold(project / "ruth.usfm", ruth.text)


async def test_saved_edits_give_the_cold_result_of_learning(editor, tmp_path):
    chance = random.Random(0)
    ruth = editor.open(tmp_path / "ruth.usfm", RUTH)
    for _ in range(4):
        for _ in range(5):
            edit_at_random(ruth, chance)
        ruth.save()
        expected = cold(tmp_path / "ruth.usfm", ruth.text)
        await ruth.diagnostics(lambda diagnostics, expected=expected: seen(ruth, diagnostics) == expected)


@pytest.mark.parametrize("seed", range(3))
async def test_every_offered_fix_removes_its_finding_and_changes_nothing_else(editor, ruth, seed):
    chance = random.Random(seed)
    tried = 0
    for _ in range(10):
        name = chance.choice(list(NAME.finditer(RUTH)))
        spoilt = RUTH[: name.start()] + chance.choice([*NAMES, f"{name[0]} Mahlon"]) + RUTH[name.end() :]
        ruth.splice(0, len(ruth.text), spoilt)
        before = await ruth.diagnostics()
        for diagnostic in before:
            line, message = diagnostic.range.start.line, diagnostic.message
            for fix in await fixes(ruth, diagnostic):
                ruth.apply(fix)
                after = await ruth.diagnostics()
                assert on_line(after, line).count(message) < on_line(before, line).count(message)
                assert gravity(after) < gravity(before)
                lines = zip(spoilt.split("\n"), ruth.text.split("\n"), strict=True)
                assert [at for at, (old, new) in enumerate(lines) if old != new] == [line]
                old, new = (
                    Counter(re.findall(r"(?<![\\\w])\w+|[,.“”]", text)) for text in (spoilt, ruth.text)
                )
                assert (old - new).total() <= 1 and (new - old).total() <= 1
                ruth.splice(0, len(ruth.text), spoilt)
                tried += 1
    assert tried


@pytest.mark.parametrize("seed", range(3))
async def test_a_slip_and_its_fix_restore_every_byte(ruth, seed):
    """A name is misspelled, doubled or dropped, among markup and odd characters, and then put right."""
    chance = random.Random(seed)
    for _ in range(12):
        dress = chance.choice(["the", "😀 the", "the\u0301", "\\add the\\add*", "the\\f + \\ft Boaz\\f*"])
        text = RUTH.replace(" the ", f" {dress} ").replace("\n", chance.choice(["\n", "\r\n"]))
        name = chance.choice(list(re.finditer(r"(?<!ft )(Boaz|Naomi|Orpah|Elimelech)(?=[ ,.])", text)))
        word, (start, end) = name[0], name.span()
        slip, title, cursor = chance.choice(
            [
                (word[0] + word[2] + word[1] + word[3:], f"Replace with “{word}”", start),
                (f"{word} Chilion" if "Chilion" not in text[start : start + 40] else word, "Remove", end + 1),
                ("", f"Insert “{word}”", start),
            ]
        )
        if slip == word:
            continue
        ruth.splice(0, len(ruth.text), text[:start] + slip + text[end + (not slip and text[end] == " ") :])
        place = ruth.position(cursor)
        await ruth.choose(types.Range(place, place), title)
        assert ruth.text == text


def gravity(diagnostics):
    """The right person in place of a wrong one is still a hint, where the source has a pronoun."""
    return sum(1 if each.severity == types.DiagnosticSeverity.Hint else 2 for each in diagnostics)


def on_line(diagnostics, line):
    return [each.message for each in diagnostics if each.range.start.line == line]


async def fixes(buffer, diagnostic):
    """The edits of each fix that is offered for this place alone."""
    params = types.CodeActionParams(
        buffer.id, diagnostic.range, types.CodeActionContext([diagnostic], ["quickfix"])
    )
    actions = await buffer.editor.client.text_document_code_action_async(params)
    own = [
        action
        for action in actions
        if action.edit and action.diagnostics and "throughout" not in action.title
    ]
    return [action.edit.document_changes[0].edits for action in own]
