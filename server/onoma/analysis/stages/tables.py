"""The table of one translation, merged from its layers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from onoma import scripture
from onoma.analysis.stages.offers import offers
from onoma.core.problems import Problem
from onoma.table.layers import idle_entries, merge, with_bundled_sources
from onoma.table.table import Decision, Table
from onoma.workspace.cache import digest
from onoma.workspace.layout import Identity, Layout
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.tables import Request, layered_files


class Tables(NamedTuple):
    # The layers. A later one wins.
    files: list[Path]
    source_language: str | None
    # What the team's tables say, with nothing added: what is imported into, and exported.
    written: Table
    in_force: Table
    mistakes: list[Problem]
    # The entries that could not be placed.
    notices: list[Problem]
    # Keys: of all that is in force, and of what tells the source's names. Renderings do not tell them,
    # so choosing one costs neither pairing nor learning.
    key: str
    naming_key: str


def read_tables(snapshot: Snapshot, identity: Identity, files: Sequence[Path]) -> Tables:
    layout, settings, language = snapshot.layout, snapshot.settings, identity.language
    source_language = (
        None if identity.scripture else next(filter(None, map(layout.source_language, files)), None)
    )
    paths = layered_files(snapshot.root, settings, snapshot.store, layout, language)
    requests = (Request(path, language, source_language, settings.other_encoding) for path in paths)
    layers = list(map(snapshot.layers.read, requests))
    has_bundled_ids = identity.scripture and any(layer.decisions for layer in layers)
    bundled = scripture.catalogue() if has_bundled_ids and is_from_original(layout) else None
    written = merge(layers, bundled)
    table = replace(written if identity.scripture else with_bundled_sources(written), language=language)
    notices = [notice for layer in layers for notice in layer.notices]
    if has_bundled_ids:
        notices += idle_entries(table.decisions.values(), scripture.catalogue(), layout.source is not None)
    asked = Request(snapshot.root, language, source_language, settings.other_encoding)
    notices += offers(snapshot, written, asked, bundled)
    mistakes = [mistake for layer in layers for mistake in layer.mistakes]
    naming = [
        (each.id, each.source, each.of, each.verses, each.kind, _reads_as_a_term(each))
        for each in table.decisions.values()
        if each.source or each.verses or each.kind or each.id in table.key_terms
    ]
    key = digest(table.digest, list(table.decisions))
    naming_key = digest(naming, source_language, layout.source, snapshot.documents.source_digest)
    return Tables(paths, source_language, written, table, mistakes, notices, key, naming_key)


def _reads_as_a_term(entry: Decision) -> tuple[bool, bool]:
    """All that a rendering tells of how its source form is to be matched."""
    return (entry.rendering or "").islower(), entry.rendering in entry.source


def is_from_original(layout: Layout) -> bool:
    """Whether the source of Scripture is the Hebrew and Greek: the bundled index, or a given text."""
    if layout.source is None:
        return True
    from onoma.sources.original import is_original

    heads = (layout.head(path).segments for path in layout.source_files)
    return is_original(next(filter(None, heads), ()))
