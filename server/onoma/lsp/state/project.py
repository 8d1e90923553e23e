"""A project as it changes: its latest snapshot, and what is learned of each translation in it."""

from collections.abc import Callable
from pathlib import Path

from onoma.analysis.translation import Translation
from onoma.core.problems import Problem
from onoma.lsp.state.learner import Learner
from onoma.lsp.transport.client import Client
from onoma.workspace.layout import Identity
from onoma.workspace.snapshot import Kind, Snapshot


class Project:
    def __init__(self, root: Path, client: Client, changed: Callable[[], None]) -> None:
        """`changed` is called when something is learned, or fails to be."""
        self.root = root
        self.snapshot = Snapshot(root)
        self.learners: dict[Identity, Learner] = {}
        self._client = client
        self._changed = changed

    @property
    def problems(self) -> list[Problem]:
        """In the settings and the tables, and in the glossaries of the translations that are in use."""
        in_use = (learner.translation for learner in self.learners.values())
        return [*self.snapshot.problems, *(mistake for each in in_use for mistake in each.tables.mistakes)]

    def set_text(self, path: Path, text: str | None) -> None:
        self.snapshot = self.snapshot.with_text(path, text)

    def refresh(self) -> bool:
        """Take in the changes on disk, and say whether there were any."""
        old, self.snapshot = self.snapshot, self.snapshot.refreshed()
        return self.snapshot is not old

    def learner(self, identity: Identity) -> Learner:
        """Its learning starts with the first call."""
        if identity not in self.learners:
            self.learners[identity] = Learner(
                lambda: Translation(self.snapshot, identity), self._client, self._changed
            )
        return self.learners[identity]

    def learners_of(self, path: Path) -> list[Learner]:
        """Those that learn from a file."""
        if (kind := self.snapshot.kind(path)) is Kind.TRANSLATION:
            return list(filter(None, [self.learners.get(self.snapshot.layout.identity(path))]))
        return list(self.learners.values()) if kind else []

    def stop(self) -> None:
        for learner in self.learners.values():
            learner.stop()
