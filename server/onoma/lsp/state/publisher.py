"""Keeping the editor's diagnostics current."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from onoma.analysis.results.outcomes import store_outcome, stored_outcome
from onoma.analysis.translation import Translation, translations_of
from onoma.core.model import Severity
from onoma.core.problems import InputError, Problem
from onoma.lsp.state.diagnostics import Diagnoser, of_outcome, of_problems, sentence, shown
from onoma.lsp.state.documents import OpenDocument
from onoma.lsp.state.options import Options
from onoma.lsp.state.project import Project
from onoma.lsp.state.typist import Typist
from onoma.lsp.state.workspace import Workspace
from onoma.lsp.transport.client import Client
from onoma.lsp.transport.lines import Lines
from onoma.lsp.transport.protocol import Json
from onoma.messages.language import tr
from onoma.table.table import Table
from onoma.workspace.snapshot import Kind


@dataclass
class _State:
    """How an open document was last dealt with."""

    version: int | None = None
    revision: int = -1
    table: Table | None = None
    # What the editor shows, and for which version.
    sent: tuple[int, list[Json]] | None = None
    unedited: frozenset[str] | None = None


class Publisher:
    def __init__(self, workspace: Workspace, client: Client) -> None:
        self.options = Options()
        self.typist = Typist(self._reconsider)
        self._workspace = workspace
        self._client = client
        self._diagnoser = Diagnoser(workspace, client)
        self._states: dict[OpenDocument, _State] = {}
        self._closed: dict[Path, list[Json]] = {}
        self._offered: set[Path | None] = set()
        self._broken: set[Path] = set()
        self._revision = 0
        self._task: asyncio.Task[None] | None = None
        self._survey: asyncio.Task[None] | None = None

    def schedule(self) -> None:
        """Publish once the messages that are already queued have been handled. There is no timer."""
        if self._task is None or self._task.done():
            self._task = self._client.start(self._catch_up())

    def repeat(self, document: OpenDocument) -> None:
        """Publish for a document even if nothing in it has changed."""
        self._state(document).version = None
        self.schedule()

    def forget(self, document: OpenDocument) -> None:
        """Clear the diagnostics of a document that is being closed."""
        self._closed.pop(document.path, None)
        self._store(document)
        state = self._states.pop(document, None)
        if state and state.sent:
            self._client.publish(document.uri, [])

    def stop(self) -> None:
        self.typist.stop()
        for document in self._states:
            self._store(document)
        for task in filter(None, (self._task, self._survey)):
            task.cancel()

    async def survey(self) -> None:
        """Publish for the closed files: the mistakes in tables, and the projects that were checked whole."""
        diagnostics = {path: self._closed_table(path) for path in self._mistakes()}
        for project in list(self._workspace.surveyed):
            for translation in translations_of(project.snapshot):
                is_ready = self._workspace.learner(translation).is_ready
                for view in await self._workspace.views(translation) if is_ready else ():
                    if view.document is None:
                        diagnostics[view.path] = self._diagnoser.diagnose(view, shown(view, "warnings"))
        for path in sorted({*self._closed, *diagnostics}):
            new = diagnostics.get(path, [])
            if self._closed.pop(path, []) != new and not self._workspace.document_at(path):
                self._client.publish(path.as_uri(), new)
            if new and not self._workspace.document_at(path):
                self._closed[path] = new

    async def _catch_up(self) -> None:
        while True:
            with self._client.reporting():
                if self.options.check_on == "type":
                    self._workspace.sync()
            document = next(filter(self._is_stale, reversed(self._workspace.documents.values())), None)
            if document is None:
                break
            with self._client.reporting():
                self._publish(document)
            await asyncio.sleep(0)
        is_revised, self._revision = self._revision != self._workspace.revision, self._workspace.revision
        self._client.notify("onoma/refresh", {"names": is_revised})
        if is_revised:
            self._revise()

    def _revise(self) -> None:
        if self._survey:
            self._survey.cancel()
        self._survey = self._client.start(self.survey())
        if self.options.inlay_hints:
            self._client.refresh_inlay_hints()
        mistakes = self._mistakes()
        for path in sorted(mistakes.keys() - self._broken):
            if not self._workspace.document_at(path):
                problem = sentence(mistakes[path][0]).rstrip(".")
                self._client.tell(
                    tr("{problem}. Onoma does not use this version.", problem=problem),
                    types.MessageType.Error,
                )
        self._broken = set(mistakes)

    def _offer_glossaries(self, translation: Translation) -> None:
        for notice in translation.tables.notices:
            if notice.path not in (*translation.tables.files, *self._offered):
                self._offered.add(notice.path)
                self._client.tell(sentence(notice), types.MessageType.Info)

    def _reconsider(self, document: OpenDocument) -> None:
        if document in self._states:
            self._states[document].revision = -1
            self.schedule()

    def _state(self, document: OpenDocument) -> _State:
        return self._states.setdefault(document, _State())

    def _is_stale(self, document: OpenDocument) -> bool:
        state = self._state(document)
        return (state.version, state.revision) != (document.version, self._workspace.revision)

    def _publish(self, document: OpenDocument) -> None:
        state = self._state(document)
        is_asked = state.version is None
        state.version, state.revision = document.version, self._workspace.revision
        translation = self._workspace.translation(document)
        learner = self._workspace.learner(translation) if translation else None
        if learner and not (learner.is_ready or learner.failure):
            return
        if translation:
            self._offer_glossaries(translation)
        table, state.table = state.table, translation.table if translation else None
        # Where only a save checks, a decision is still seen to take effect.
        if self.options.check_on == "save" and document.edited and state.sent and table == state.table:
            return
        state.revision = self._workspace.revision
        diagnostics: list[Json] | None
        if learner and learner.failure:
            diagnostics = of_problems([learner.failure], Severity.WARNING, document.path, document.lines)
            state.table = None
        else:
            if translation and state.sent is None and self._recall(document, translation, state):
                is_asked = False
            if translation and self._workspace.first_check(translation, document.path):
                return
            diagnostics = self._diagnose(document, state)
        if diagnostics is None:
            if state.sent:
                self._client.publish(document.uri, [], document.version)
            state.sent = None
        elif is_asked or state.sent != (document.version, diagnostics):
            state.sent = document.version, diagnostics
            self._client.publish(document.uri, diagnostics, document.version)

    def _recall(self, document: OpenDocument, translation: Translation, state: _State) -> bool:
        """Publish what an earlier run found. The first check takes as long as the server's start."""
        if outcome := None if document.edited else stored_outcome(translation, document.path):
            state.sent = document.version, of_outcome(outcome, self.options.show, document.lines)
            self._client.publish(document.uri, state.sent[1], document.version)
        return outcome is not None

    def _store(self, document: OpenDocument) -> None:
        with self._client.reporting():
            if not document.unsaved and (translation := self._workspace.translation(document)):
                store_outcome(translation, document.path)

    def _diagnose(self, document: OpenDocument, state: _State) -> list[Json] | None:
        """None for a file that Onoma has nothing to do with."""
        if view := self._workspace.view(document.uri):
            if state.unedited is None:
                state.unedited = frozenset(segment.text for segment in view.result.draft.document.segments)
            indexes = shown(view, self.options.show, self.typist.waiting(view), state.unedited)
            return self._diagnoser.diagnose(view, indexes)
        path, lines = document.path, document.lines
        if document.kind and (encoding := document.true_encoding()):
            advice = tr(
                "This file is saved as {encoding}. Reopen it in that encoding. "
                "Saving it as it is shown would destroy letters.",
                encoding=encoding,
            )
            return of_problems([Problem(advice, path)], Severity.ERROR, path, lines)
        if document.kind not in (Kind.TABLE, Kind.SETTINGS):
            return None
        notices = (
            notice for each in translations_of(document.project.snapshot) for notice in each.tables.notices
        )
        return [
            *of_problems(self._mistakes().get(path, ()), Severity.ERROR, path, lines),
            *of_problems(dict.fromkeys(n for n in notices if n.path == path), Severity.WARNING, path, lines),
        ]

    def _closed_table(self, path: Path) -> list[Json]:
        text = ""
        for project in self._active_projects():
            with suppress(InputError):
                text = text or project.snapshot.text(path)
        return of_problems(self._mistakes()[path], Severity.ERROR, path, Lines(text, self._client.encoding))

    def _mistakes(self) -> dict[Path, list[Problem]]:
        """In the tables and settings, by file."""
        mistakes = defaultdict(list)
        for problem in dict.fromkeys(
            each for project in self._active_projects() for each in project.problems
        ):
            if problem.path:
                mistakes[problem.path].append(problem)
        return mistakes

    def _active_projects(self) -> list[Project]:
        opened = {document.project for document in self._workspace.documents.values() if document.kind}
        return sorted(opened | self._workspace.surveyed, key=lambda project: project.root)
