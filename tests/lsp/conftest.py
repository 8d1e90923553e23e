import pytest
import pytest_asyncio
from lsprotocol import types

from lsp.drafts import RUTH, TABLE
from lsp.editor import started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _running_editor():
    async with started() as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(_running_editor):
    """One server does for most tests, since each has a project of its own. None may make it fail."""
    editor = _running_editor
    for received in (
        editor.published,
        editor.messages,
        editor.log,
        editor.progress,
        editor.saves,
        editor.previews,
    ):
        received.clear()
    yield editor
    for buffer in list(editor.buffers.values()):
        buffer.close()
    editor.configure(checkOn="type", show="focused", inlayHints=False)
    await editor.catch_up()
    failures = [entry.message for entry in editor.log if entry.type == types.MessageType.Error]
    assert [failure for failure in failures if "InputError" not in failure] == []


@pytest.fixture
def project(tmp_path):
    """Part of Ruth with no mistake in it, and a table of its names. Nothing is guessed."""
    (tmp_path / "onoma.yaml").write_text("learn: false\n")
    (tmp_path / "ruth.usfm").write_bytes(RUTH.encode())
    (tmp_path / "names.yaml").write_bytes(TABLE.encode())
    return tmp_path


@pytest.fixture
def ruth(editor, project):
    return editor.open(project / "ruth.usfm")
