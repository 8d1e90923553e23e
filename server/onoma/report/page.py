"""Putting the report's page together. Its script draws everything from the data within it."""

import hashlib
import html
import json
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from importlib.resources import files
from string import Template

from onoma.analysis.results.scoring import count_texts
from onoma.analysis.selection import Selection
from onoma.core.model import Code
from onoma.core.problems import InputError
from onoma.messages.language import language
from onoma.messages.measures import explanations
from onoma.report.content import describe, entries_of
from onoma.report.texts import TEXTS

_SCRIPTS = ("elements.js", "scores.js", "lists.js", "page.js")
# Markup that could end the data's element, and bytes of a file's name that were no text.
_UNSAFE = re.compile("[<>&\ud800-\udfff]")


def render_report(selections: Sequence[Selection], progress: Callable[[float], None]) -> str:
    """The page for translations that have been learned. It loads nothing, and runs only its own script."""
    entries = [entries_of(selection, progress) for selection in selections]
    parts = zip(selections, count_texts(selections), entries, strict=True)
    data = [describe(selection, rows, its) for selection, rows, its in parts if rows]
    if not data:
        raise InputError("nothing to report on: no drafted segment has a source.")
    # Numbers and the names of languages are written by the locale.
    texts = {**TEXTS, "locale": language()}
    content = {"texts": texts, "codes": list(Code), "explanations": explanations(), "translations": data}
    packed = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    title = ", ".join(dict.fromkeys(selection.translation.snapshot.root.name for selection in selections))
    project = title.encode(errors="replace").decode()
    texts |= {"project": project, "page_title": TEXTS["page_title"].format(project=project)}
    css, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return Template(_asset("page.html")).substitute(
        {key: html.escape(text) for key, text in texts.items()},
        css=css,
        css_hash=_hash(css),
        script=script,
        script_hash=_hash(script),
        data=_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", packed),
    )


def _asset(name: str) -> str:
    return files("onoma.report").joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(text.encode()).digest()).decode()
