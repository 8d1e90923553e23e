"""The results of stages, kept in memory and between runs. A fault here costs time and nothing else.

A result lies in a slot, which says what it is about, and carries a key, which says what it was made
from. A new result replaces the old one in its slot, so editing does not make the cache grow.
"""

import hashlib
import os
import re
import sys
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import DecodeError, msgpack

import onoma
from onoma.core.limits import MAX_CACHE_BYTES

T = TypeVar("T")

# ONOMA_CACHE_DIR may hold other things, and only files named like this are ever deleted.
_OURS = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{8})?\.onoma")
_KEY_BYTES, _CHECKSUM_BYTES = 64, 4
_PACKAGES = ("onoma", "onoma_tables")
# Libraries whose upgrade can change a result.
_LIBRARIES = (
    "anyascii",
    "chardet",
    "langcodes",
    "numpy",
    "openpyxl",
    "rapidfuzz",
    "regex",
    "stopwordsiso",
    "yaml",
)


class Stage(NamedTuple, Generic[T]):
    """One piece of work. Whatever `make` depends on must be in `key`."""

    slot: Hashable
    key: object
    make: Callable[[], T]
    # The type of a result that may be kept between runs, and the ways to and from a smaller one.
    kind: type[T] | None = None
    pack: Callable[[T], T] = lambda value: value
    unpack: Callable[[T], T] = lambda value: value


class Cache:
    """Shared by a snapshot and those that follow it."""

    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[object, Any]] = {}

    def find(self, stage: Stage[T]) -> T | None:
        """The result, if it takes no work."""
        result: T | None
        key, result = self._results.get(stage.slot, (None, None))
        if key != stage.key:
            if not stage.kind or (stored := load(stage.slot, stage.kind, stage.key)) is None:
                return None
            result = stage.unpack(stored)
            self._results[stage.slot] = stage.key, result
        return result

    def last(self, slot: Hashable) -> Any:
        """What the slot holds, or None. A stage may start from it, if its result is the same for that."""
        return self._results.get(slot, (None, None))[1]

    def last_key(self, slot: Hashable) -> Any:
        return self._results.get(slot, (None, None))[0]

    def put(self, slot: Hashable, key: object, result: object) -> None:
        self._results[slot] = key, result

    def release(self, *slots: Hashable) -> None:
        """Free the memory of results that will not be asked for again."""
        for slot in slots:
            self._results.pop(slot, None)

    def get(self, stage: Stage[T], save: bool = False) -> T:
        """`save` keeps a new result for later runs too."""
        if (result := self.find(stage)) is None:
            result = stage.make()
            self._results[stage.slot] = stage.key, result
            if save and stage.kind:
                _save(stage.slot, stage.key, stage.pack(result))
        return result


def digest(*parts: object) -> str:
    """A key for bytes, and for values whose `repr` says all about them."""
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(len(data).to_bytes(8) + data)
    return total.hexdigest()


def load(slot: Hashable, kind: type[T], key: object = None) -> T | None:
    """What an earlier run left in the slot. Without a key, whatever it was made from."""
    path = _path(slot)
    with suppress(OSError, DecodeError):
        if not path.is_file() or path.stat().st_size > MAX_CACHE_BYTES:
            return None
        with path.open("rb") as stream:
            found = stream.read(_KEY_BYTES)
            if key is not None and found != digest(key).encode():
                return None
            checksum, data = stream.read(_CHECKSUM_BYTES), stream.read()
        if checksum == _checksum(data):
            with suppress(OSError):
                os.utime(path)
            return msgpack.decode(data, type=kind, dec_hook=lambda _, name: Path(os.fsdecode(name)))
    return None


def is_saved(slot: Hashable, key: object) -> bool:
    """Whether an earlier run left a result for this key. It may still turn out to be damaged."""
    with suppress(OSError):
        if (path := _path(slot)).is_file():
            with path.open("rb") as stream:
                return stream.read(_KEY_BYTES) == digest(key).encode()
    return False


def _save(slot: Hashable, key: object, result: object) -> None:
    path = _path(slot)
    scratch = path.with_suffix(f".{os.urandom(4).hex()}.onoma")
    # An editor's text may hold half of a surrogate pair, which has no encoding.
    with suppress(OSError, UnicodeError):
        data = msgpack.encode(result, enc_hook=os.fsencode)
        # Entries quote the translation, which may be confidential.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
                stream.writelines((digest(key).encode(), _checksum(data), data))
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def trim() -> None:
    """Drop the entries that were used longest ago, until the rest is within the limit."""
    entries = []
    with suppress(OSError), os.scandir(folder()) as listing:
        for entry in listing:
            with suppress(OSError):
                if _OURS.fullmatch(entry.name):
                    entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        # A small file still takes a block of the disk, and time in the next scan.
        total += max(size, 1 << 14)
        if total > MAX_CACHE_BYTES:
            with suppress(OSError):
                Path(path).unlink()


def folder() -> Path:
    if chosen := os.environ.get("ONOMA_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("onoma", appauthor=False)


def _path(slot: object) -> Path:
    return folder() / f"{digest(_code_version(), slot)}.onoma"


@cache
def _code_version() -> str:
    """Changes with any file of Onoma, so that not even an unreleased change meets an old result."""
    parts: list[object] = [onoma.__version__, sys.version]
    for name in (*_PACKAGES, *_LIBRARIES):
        spec = find_spec(name)
        if spec is None or spec.origin is None:
            continue
        origin = Path(spec.origin)
        for path in _files_in(origin.parent) if name in _PACKAGES else [origin]:
            with suppress(OSError):
                status = path.stat()
                parts.append((str(path), status.st_size, status.st_mtime_ns))
    return digest(parts)


def _files_in(package: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(package):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        files += [Path(parent, name) for name in sorted(names)]
    return files
