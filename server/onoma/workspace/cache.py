"""Derived results, kept between runs. Whatever goes wrong here costs time and nothing else.

An entry lies in a slot, which says what it is about, and carries a key, which says what it was made
from. A new result replaces the old one in its slot, so editing does not make the cache grow.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import onoma
from onoma.core.limits import MAX_CACHE_BYTES

# ONOMA_CACHE_DIR may hold other things, and only files named like this are ever deleted.
_OURS = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{8})?\.onoma")
_DIGEST_LENGTH = 64
_PACKAGES = ("onoma", "onoma_tables")
# Libraries whose upgrade can change a result.
_LIBRARIES = ("anyascii", "chardet", "numpy", "openpyxl", "rapidfuzz", "regex", "stopwordsiso", "yaml")


class Entry(NamedTuple):
    key: str
    data: bytes


def digest(*parts: object) -> str:
    """A key for bytes, and for values whose `repr` says all about them."""
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(len(data).to_bytes(8) + data)
    return total.hexdigest()


def load(slot: object, key: str) -> bytes | None:
    entry = latest(slot)
    return entry.data if entry and entry.key == key else None


def latest(slot: object) -> Entry | None:
    """What the slot holds, whatever it was made from."""
    path = _path(slot)
    try:
        if not path.is_file() or path.stat().st_size > MAX_CACHE_BYTES:
            return None
        content = path.read_bytes()
    except OSError:
        return None
    checksum, body = content[:_DIGEST_LENGTH], content[_DIGEST_LENGTH:]
    if checksum != digest(path.name, body).encode():
        return None
    with suppress(OSError):
        os.utime(path)
    return Entry(body[:_DIGEST_LENGTH].decode(errors="replace"), body[_DIGEST_LENGTH:])


def save(slot: object, key: str, data: bytes) -> None:
    path = _path(slot)
    body = key.encode() + data
    scratch = path.with_suffix(f".{os.urandom(4).hex()}.onoma")
    with suppress(OSError):
        # Entries quote the translation, which may be confidential.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
                stream.write(digest(path.name, body).encode() + body)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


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
