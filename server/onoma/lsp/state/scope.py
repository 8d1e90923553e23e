"""Which translations a URI in a command or request stands for."""

from contextlib import suppress
from pathlib import Path

from onoma.analysis.selection import select
from onoma.analysis.translation import Translation, translation_of, translations_of
from onoma.core.problems import InputError
from onoma.lsp.state.documents import path_of
from onoma.lsp.state.workspace import Workspace
from onoma.messages.language import tr
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Kind


def translations_in(workspace: Workspace, uri: str | None, deep: bool = False) -> list[Translation]:
    """Those of a file or folder; with no URI, those of the open files and the workspace folders.

    `deep` also searches the folders for the projects below them.
    """
    workspace.sync()
    if uri is None:
        paths = [*(each.path for each in workspace.documents.values() if each.kind), *workspace.folders]
    elif document := workspace.document(uri):
        paths = [document.path]
    else:
        paths = list(filter(None, [path_of(uri)]))
    if deep:
        paths += [file for path in paths if path.is_dir() for file in _first_files(path)]
    found = {
        (each.snapshot.root, each.identity): each
        for path in paths
        for each in _translations_at(workspace, path)
    }
    return sorted(found.values(), key=lambda translation: (translation.snapshot.root, translation.files[:1]))


def translation_at(workspace: Workspace, uri: str) -> Translation:
    translations = translations_in(workspace, uri)
    if not translations:
        raise InputError(tr("There is no translation here. Open a file of one first."))
    if len(translations) > 1:
        raise InputError(tr("There are several translations here. Open a file of one first."))
    return workspace.latest(translations[0])


def uri_of(workspace: Workspace, translation: Translation) -> str:
    """One that stands for this translation alone."""
    snapshot = translation.snapshot
    is_alone = len(snapshot.layout.translations) == 1 and snapshot.root != workspace.nowhere
    return snapshot.root.as_uri() if is_alone else workspace.uri_of(translation.files[0])


def _translations_at(workspace: Workspace, path: Path) -> list[Translation]:
    document = workspace.document_at(path)
    snapshot = (document.project if document else workspace.project_at(path)).snapshot
    return (
        [translation_of(snapshot, path)]
        if snapshot.kind(path) is Kind.TRANSLATION
        else translations_of(snapshot)
    )


def _first_files(folder: Path) -> list[Path]:
    with suppress(InputError):
        return [selection.files[0] for selection in select([folder], Options())]
    return []
