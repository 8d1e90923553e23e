"""The open files and the projects that they belong to, kept in step with the editor and the disk."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from lsprotocol import types

from onoma.analysis import first_check
from onoma.analysis.carrying import carry_over, catch_up, has_results
from onoma.analysis.translation import Result, Translation
from onoma.core.steps import Steps, at_once
from onoma.lsp.state.documents import Key, OpenDocument, key_of, made_up_name, path_of
from onoma.lsp.state.learner import Learner
from onoma.lsp.state.project import Project
from onoma.lsp.state.view import View
from onoma.lsp.transport.client import Client, by_turns, in_turns
from onoma.lsp.transport.lines import Lines
from onoma.messages.language import tr
from onoma.workspace.discovery import absolute, find_root
from onoma.workspace.snapshot import Kind
from onoma.workspace.store import Store

# Projects that stay in memory with no open file, because editors close one file before they open the next.
_IDLE_PROJECTS = 3
# Work that ends sooner than this shows no progress bar.
_PATIENCE = 0.4
# An edit makes such work begin again. It must end even for someone who never stops typing.
_TRIES_IN_TURNS = 4

T = TypeVar("T")
Work = Callable[[Translation, Path], Steps[Result]]


class Workspace:
    def __init__(self, client: Client, changed: Callable[[], None]) -> None:
        """`changed` is called whenever `revision` moves."""
        self.folders: list[Path] = []
        # The one that was opened or edited last comes last.
        self.documents: dict[Key, OpenDocument] = {}
        # By root. The one that was opened last comes last.
        self.projects: dict[Path, Project] = {}
        # Those whose closed files are checked too.
        self.surveyed: set[Project] = set()
        # Counts the changes that reach beyond the file being typed in.
        self.revision = 0
        # The folder of new files when there is no workspace. It does not exist.
        self.nowhere = absolute(Path(f"/onoma-{uuid4()}"))
        self._client = client
        self._changed = changed
        self._unsynced: dict[OpenDocument, None] = {}
        self._catching_up: dict[Path, asyncio.Task[None]] = {}
        self._first_checks: dict[Path, asyncio.Task[None]] = {}

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        self.refresh()
        path = self._path_for(item.uri, item.language_id, item.text)
        lines = Lines(item.text, self._client.encoding)
        document = OpenDocument(item.uri, item.language_id, item.version, lines, path, self.project_at(path))
        self.documents[key_of(item.uri)] = document
        document.unsaved = not document.is_saved()
        self._push(document)
        self._revise(document, relearn=document.unsaved)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        """The project hears of it only when something is asked, so a run of edits costs one reading."""
        key = key_of(params.text_document.uri)
        if document := self.documents.pop(key, None):
            self.documents[key] = document
            document.change(params.text_document.version, params.content_changes)
            self._unsynced[document] = None

    def save(self, document: OpenDocument) -> None:
        document.edited = document.unsaved = False
        self._unsynced[document] = None
        self.sync()
        if not self.refresh():
            self._revise(document, relearn=True)

    def close(self, uri: str) -> None:
        if document := self.documents.pop(key_of(uri), None):
            self._unsynced.pop(document, None)
            relearn = document.unsaved and document.kind is not None
            self._withdraw(document)
            self._revise(document, relearn=relearn)

    def remove_folder(self, folder: Path) -> None:
        self.folders = [other for other in self.folders if other != folder]
        self.surveyed = {project for project in self.surveyed if not project.root.is_relative_to(folder)}
        self.touch()

    def sync(self) -> None:
        """Give the projects the text of the documents that have changed."""
        while self._unsynced:
            document, _ = self._unsynced.popitem()
            if path_of(document.uri) is None:
                self._rehome(document, Store())
            users = self._push(document)
            if document.edited:
                for learner in self._learners_of(document):
                    learner.learn_after_a_pause()
            if users != [document.project] or document.kind not in (Kind.TRANSLATION, None):
                self._push_all()
                self.touch()

    def refresh(self) -> bool:
        """Take in what has changed on disk, and say whether anything had."""
        changed = [project for project in self.projects.values() if project.refresh()]
        store = Store()
        for document in list(self.documents.values()):
            self._rehome(document, store)
        if changed:
            self.sync()
            self._push_all()
            for learner in [learner for project in changed for learner in project.learners.values()]:
                learner.learn()
            self.touch()
        return bool(changed)

    def touch(self) -> None:
        self.revision += 1
        self._changed()

    def stop(self) -> None:
        for task in (*self._catching_up.values(), *self._first_checks.values()):
            task.cancel()
        for project in self.projects.values():
            project.stop()

    def project_at(self, path: Path) -> Project:
        """The project that a file or folder belongs to."""
        root = find_root(path)
        is_new = root not in self.projects
        project = self.projects[root] = (
            Project(root, self._client, self.touch) if is_new else self.projects.pop(root)
        )
        if is_new:
            self._push_all()
            self._drop_idle_projects()
        return project

    def document(self, uri: str) -> OpenDocument | None:
        return self.documents.get(key_of(uri))

    def document_at(self, path: Path) -> OpenDocument | None:
        unsaved = (each for key, each in self.documents.items() if isinstance(key, str) and each.path == path)
        return self.documents.get(path) or next(unsaved, None)

    def uri_of(self, path: Path) -> str:
        document = self.document_at(path)
        return document.uri if document else path.as_uri()

    def learner(self, translation: Translation) -> Learner:
        root = translation.snapshot.root
        return (self.projects.get(root) or self.project_at(root)).learner(translation.identity)

    def latest(self, translation: Translation) -> Translation:
        """With the edits that were made and the names that were learned since."""
        self.sync()
        return self.learner(translation).translation

    async def ready(self, translation: Translation) -> Translation:
        """The latest, once there is something to check with."""
        await self.learner(translation).settle()
        return self.latest(translation)

    def translation(self, document: OpenDocument) -> Translation | None:
        self.sync()
        if document.kind is not Kind.TRANSLATION or document.true_encoding():
            return None
        project = document.project
        return project.learner(project.snapshot.layout.identity(document.path)).translation

    def view(self, uri: str) -> View | None:
        """An open file as it is now; None if it is no translation, or `is_put_off`."""
        document = self.document(uri)
        translation = self.translation(document) if document else None
        if not (document and translation) or self.is_put_off(translation, document.path):
            return None
        return self.view_of(translation, document.path)

    def is_put_off(self, translation: Translation, path: Path) -> bool:
        """Whether a file is too long to be looked at before its names are learned."""
        return not self.learner(translation).is_ready and first_check.is_long(translation, path)

    def first_check(self, translation: Translation, path: Path) -> asyncio.Task[None] | None:
        """The job that a view of a long file should wait for. It is begun if it is due."""
        is_ready = self.learner(translation).is_ready
        if path not in self._first_checks and is_ready and first_check.is_due(translation, path):
            self._first_checks[path] = self._client.start(self._check_first(translation, path))
        return self._first_checks.get(path)

    async def checked(self, translation: Translation, path: Path) -> None:
        """Wait until a view of the file takes little time."""
        while job := self.first_check(self.latest(translation), path):
            await asyncio.shield(job)

    def view_of(self, translation: Translation, path: Path, work: Work | None = None) -> View:
        translation = self.latest(translation)
        document = self.document_at(path)
        if document and document.true_encoding():
            document = None
        result = at_once(work(translation, path)) if work else self._check(translation, path)
        return View(translation, result, document, self._client.encoding)

    def is_ready(self, view: View) -> bool:
        """Whether enough has been learned for its findings to be shown."""
        return self.learner(view.translation).is_ready

    async def views(
        self, translation: Translation, title: str | None = None, work: Work | None = None
    ) -> list[View]:
        """Every file of a translation. Edits and requests have their turns meanwhile.

        `work` is done in place of a check, and must remember its results.
        """
        self.refresh()
        await self.ready(translation)
        with self._client.progress(title or "") as progress:
            started, revision = time.monotonic(), None
            while revision != self.revision:
                revision, files = self.revision, self.latest(translation).files
                async for done, path in in_turns(enumerate(files)):
                    if title and time.monotonic() - started > _PATIENCE:
                        progress(done / len(files))
                    if work:
                        await by_turns(work(self.latest(translation), path))
                    else:
                        await self._prepare(translation, path)
                        self._check(self.latest(translation), path)
                    if path in self._catching_up:
                        await asyncio.shield(self._catching_up[path])
                translation = self.latest(translation)
        return [self.view_of(translation, path, work) for path in translation.files]

    async def from_views(
        self,
        steps: Callable[[list[View]], Steps[T]],
        translation: Translation,
        title: str,
        work: Work | None = None,
    ) -> T:
        """What the steps make of `views`, in turns. Its positions fit the files as they are at the end."""
        for _ in range(_TRIES_IN_TURNS):
            views = await self.views(translation, title, work)
            snapshot = self.latest(translation).snapshot
            result = await by_turns(steps(views))
            self.refresh()
            if self.latest(translation).snapshot is snapshot:
                return result
        return at_once(steps(await self.views(translation, title, work)))

    async def _prepare(self, translation: Translation, path: Path) -> None:
        """Even a book takes long enough to be felt by someone who is typing in another."""
        await self.checked(translation, path)
        if not has_results(translation := self.latest(translation), path):
            await by_turns(first_check.in_steps(translation, path))

    def _check(self, translation: Translation, path: Path) -> Result:
        """A long file does not wait to be checked anew after a decision, or with a new lexicon."""
        if carry_over(translation, path) and path not in self._catching_up:
            self._catching_up[path] = self._client.start(self._catch_up(translation, path))
        return translation.check(path)

    async def _check_first(self, translation: Translation, path: Path) -> None:
        try:
            with self._client.progress(tr("Checking names")) as progress:
                async for share in in_turns(first_check.in_steps(translation, path)):
                    progress(share)
        finally:
            del self._first_checks[path]
        self.touch()

    async def _catch_up(self, translation: Translation, path: Path) -> None:
        try:
            await by_turns(catch_up(lambda: self.latest(translation), path))
        finally:
            del self._catching_up[path]
        self.touch()

    def _path_for(self, uri: str, language: str, text: str) -> Path:
        """A new file joins the project that was worked in last, else the first workspace folder."""
        if path := path_of(uri):
            return path
        if known := self.document(uri):
            return known.path.with_name(made_up_name(uri, language, text))
        recent = (each.project.root for each in reversed(self.documents.values()) if each.kind)
        return next(recent, next(iter(self.folders), self.nowhere)) / made_up_name(uri, language, text)

    def _rehome(self, document: OpenDocument, store: Store) -> None:
        """A new table can move a project's root, and typing can give a new file its format."""
        path = self._path_for(document.uri, document.language, document.lines.text)
        if (path, find_root(path, store)) != (document.path, document.project.root):
            self._withdraw(document)
            document.path, document.project = path, self.project_at(path)
            self._push(document)
            self._revise(document, relearn=True)

    def _push(self, document: OpenDocument) -> list[Project]:
        """Give the text to its project, and to those that have the file as their source or table."""
        path, text = document.path, None if document.true_encoding() else document.lines.text
        others = (project for project in self.projects.values() if project is not document.project)
        users = [document.project, *(p for p in others if p.snapshot.kind(path) in (Kind.SOURCE, Kind.TABLE))]
        for project in users:
            # Unless these have unsaved edits the disk counts, since not every editor reloads a file.
            if project.snapshot.kind(path) in (Kind.TABLE, Kind.SETTINGS, Kind.SOURCE):
                document.unsaved = document.unsaved and not document.is_saved()
                project.set_text(path, text if document.unsaved else None)
            else:
                project.set_text(path, text)
        return users

    def _push_all(self) -> None:
        """For when a project may have got a new source or table."""
        for document in list(self.documents.values()):
            self._push(document)

    def _withdraw(self, document: OpenDocument) -> None:
        for project in self.projects.values():
            project.set_text(document.path, None)

    def _revise(self, document: OpenDocument, relearn: bool) -> None:
        for learner in self._learners_of(document) if relearn else ():
            learner.learn()
        self.touch()

    def _learners_of(self, document: OpenDocument) -> list[Learner]:
        path, own = document.path, document.project
        readers = (
            p for p in self.projects.values() if p is own or p.snapshot.kind(path) is not Kind.TRANSLATION
        )
        return [learner for project in readers for learner in project.learners_of(path)]

    def _drop_idle_projects(self) -> None:
        busy = self.surveyed.union(document.project for document in self.documents.values())
        idle = [p for p in self.projects.values() if p not in busy and p.root not in self.folders]
        for project in idle[:-_IDLE_PROJECTS]:
            self.projects.pop(project.root).stop()
