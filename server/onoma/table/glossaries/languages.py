"""Telling which of a glossary's languages is the source, and which the translation."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from onoma.core.languages import TWO_LETTER_CODES, primary_language
from onoma.core.problems import InputError, Problem
from onoma.core.text import fold

# `Term [en]`, `Bahasa Indonesia` and `Simplified Chinese` name a language as well as `en-US` does.
_FILLER = frozenset(
    ("term", "terms", "name", "names", "text", "bahasa", "tiếng", "simplified", "traditional")
)
_NOT_THE_TERM = re.compile(r"\b(?:note|comment|descr|defin|context|status|example|usage|part|gender|pos\b)")


class Languages(NamedTuple):
    """What the project knows of its languages."""

    target: str | None = None
    source: str | None = None


def is_known(label: str) -> bool:
    """Whether a heading names a language that needs no explaining."""
    parts = _parts(label)
    return (
        bool(parts)
        and parts[0] in TWO_LETTER_CODES
        and len(parts) <= 3
        and not _NOT_THE_TERM.search(fold(label))
    )


def choose(
    labels: Sequence[str], wanted: Languages, path: Path, line: int | None
) -> tuple[str, str, list[Problem]]:
    """The source's label and the translation's, with a notice if only their order told."""
    listed = ", ".join(labels)
    target = matching(labels, wanted.target)
    source = matching([label for label in labels if label != target], wanted.source)
    rest = [label for label in labels if label not in (source, target)]
    if target is None and wanted.target:
        # A language that has no well-known name can only be under the heading that is no known one.
        rest = [label for label in rest if not is_known(label)]
        if len(rest) != 1:
            raise InputError(f'has no terms in the language "{wanted.target}", only in {listed}', path, line)
        target = rest[0]
    if len(labels) < 2:
        raise InputError(f"has terms in one language only: {listed}", path, line)
    assumed = source is None and (target is None or len(labels) > 2)
    others = [label for label in labels if label != target]
    # Among several, English is the likeliest source wherever it stands.
    source = source or (target and matching(others, "en")) or others[0]
    if target is None:
        if len(labels) > 2:
            raise InputError(f"has terms in {listed}. Choose the translation's with --language.", path, line)
        target = next(label for label in labels if label != source)
    notice = Problem(f'"{source}" is read as the source and "{target}" as the translation', path)
    return source, target, [notice] if assumed else []


def matching(labels: Sequence[str], language: str | None) -> str | None:
    """The label for a language: with its region if there is one, else without any, else with another."""
    if not (wanted := _tag(language or "")):
        return None
    tags = {label: tag for label in labels if (tag := _tag(label))[:1] == wanted[:1]}
    return min(tags, key=lambda label: (tags[label] != wanted, len(tags[label])), default=None)


def _parts(label: str) -> list[str]:
    return [part for part in re.split(r"[-_\s()\[\]:]+", fold(label)) if part and part not in _FILLER]


def _tag(label: str) -> list[str]:
    parts = _parts(label)
    return [primary_language(parts[0]), *parts[1:]] if parts else []
