"""A table's file as the workspace hands it over, since nothing in this package touches the disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.core.encoding import decode


class File(NamedTuple):
    path: Path
    data: bytes
    # The encoding that the project's settings state.
    encoding: str | None = None
    # The files of its Paratext project that its reading depends on.
    companions: Sequence["File"] = ()

    def text(self) -> str:
        return decode(self.data, self.path, self.encoding).text

    def companion(self, name: str) -> "File | None":
        return next((file for file in self.companions if file.path.name.lower() == name.lower()), None)
