"""`onoma import` and `onoma export`."""

import os
from pathlib import Path

import click

from onoma import scripture
from onoma.analysis.stages.tables import is_from_original
from onoma.analysis.translation import Translation, translation_of
from onoma.cli.console import printable, say, shown, tell
from onoma.cli.options import PATH
from onoma.core.problems import InputError
from onoma.table import exchange
from onoma.table.editing.editor import Editor
from onoma.table.glossaries.languages import Languages, matching
from onoma.table.layers import for_scripture, idle_entries
from onoma.table.loading import read_glossary
from onoma.table.table import Layer
from onoma.workspace.contents import normal_language
from onoma.workspace.discovery import PARATEXT_SETTINGS, absolute, find_root, is_paratext_settings
from onoma.workspace.files import read_text, update_text, write_bytes
from onoma.workspace.layout import Identity
from onoma.workspace.settings import Options
from onoma.workspace.snapshot import Snapshot
from onoma.workspace.tables import PARATEXT_RENDERINGS, paratext_renderings, table_file

_language = click.option("--language", metavar="CODE", help="The language of the translation.")


@click.command("import")
@click.argument("file", type=PATH)
@click.argument("project", type=PATH, default=".")
@_language
@click.option(
    "--overwrite", is_flag=True, help="Where the glossary and the table disagree, take the glossary."
)
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
def import_(file: Path, project: Path, language: str | None, overwrite: bool, dry_run: bool) -> None:
    """Merge a glossary into the names table of PROJECT, by default the one here.

    FILE is CSV, TSV, xlsx, TBX, another names table, or Paratext's TermRenderings.xml or its folder.
    """
    translation = _translation(project, language)
    layer = _read(file / PARATEXT_RENDERINGS if file.is_dir() else file, translation)
    for notice in layer.notices:
        tell(notice)
    if not layer.decisions:
        raise InputError("has nothing to import", file)
    path = translation.table_path
    merged = exchange.Merged(0, 0, 0, ())

    def merge(text: str) -> str:
        nonlocal merged
        editor = Editor(text, scripture.catalogue(), path)
        merged = exchange.merge_into(editor, layer.decisions, translation.tables.written, overwrite)
        return editor.text()

    if dry_run:
        merge(read_text(path).text if path.exists() else "")
    else:
        update_text(path, merge, translation.snapshot.root)
    for clash in merged.clashes:
        tell(clash)
    counts = f"{merged.added:,} new, {merged.updated:,} changed, {merged.unchanged:,} already there"
    say(printable(f"{'Would import' if dry_run else 'Imported'} into {shown(path)}: {counts}."))
    if merged.clashes and not overwrite:
        say(f"Conflicts left out: {len(merged.clashes):,}. --overwrite takes the glossary's side.")


@click.command()
@click.argument("file", type=PATH)
@click.argument("project", type=PATH, default=".")
@_language
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, project: Path, language: str | None, overwrite: bool) -> None:
    """Write the decisions of PROJECT, by default the one here, as a glossary.

    FILE ends with .csv, .tsv, .xlsx, .tbx, .yaml, or .xml for Paratext's renderings.
    """
    translation = _translation(project, language)
    if not translation.tables.written.decisions:
        raise InputError("nothing is decided yet, so there is nothing to export. `onoma approve` decides.")
    _check_destination(file, translation, overwrite)
    root, store = translation.snapshot.root, translation.snapshot.store
    paratext = paratext_renderings(root, store)
    data, notices = exchange.glossary(translation.tables.written, file, _languages(translation), paratext)
    write_bytes(file, data, root if absolute(file).is_relative_to(root) else None)
    for notice in notices:
        tell(notice)
    say(printable(f"Entries exported to {shown(file)}: {len(translation.tables.written.decisions):,}."))


def _translation(path: Path, language: str | None) -> Translation:
    """The translation whose table is meant. A project needs no files yet to have a table."""
    if not path.exists():
        raise InputError("does not exist", path)
    project = Snapshot(find_root(path), Options(language=language))
    inside = [
        file for file in project.layout.files if file.is_relative_to(absolute(path))
    ] or project.layout.files
    by_language = {
        project.layout.language(file) or "": translation_of(project, file) for file in reversed(inside)
    }
    listed = ", ".join(sorted(filter(None, by_language)))
    if not by_language:
        own = project.settings.language
        translation = Translation(project, Identity(own and normal_language(own), scripture=False))
    elif language:
        if (found := matching(list(by_language), language)) is None:
            raise InputError(f'has no translation in "{language}", only in {listed}', project.root)
        translation = by_language[found]
    elif len({each.table_path for each in by_language.values()}) > 1:
        raise InputError(f"has translations in {listed}. Choose one with --language.", project.root)
    else:
        translation = by_language[max(by_language)]
    if translation.mistakes:
        raise InputError(*translation.mistakes[0])
    return translation


def _languages(translation: Translation) -> Languages:
    return Languages(translation.language, translation.tables.source_language)


def _read(file: Path, translation: Translation) -> Layer:
    project = translation.snapshot
    layer = read_glossary(
        table_file(file, project.store, project.settings.other_encoding), _languages(translation)
    )
    for mistake in layer.mistakes[:-1]:
        tell(mistake)
    if layer.mistakes:
        raise InputError(*layer.mistakes[-1])
    if not (translation.identity.scripture and is_from_original(translation.snapshot.layout)):
        return layer
    bundled = scripture.catalogue()
    decisions = for_scripture(layer.decisions, bundled)
    idle = idle_entries(decisions, bundled, project.layout.source is not None)
    return Layer(tuple(decisions), notices=(*layer.notices, *idle))


def _check_destination(file: Path, translation: Translation, overwrite: bool) -> None:
    real = Path(os.path.realpath(file))
    in_paratext = real.suffix.lower() == ".xml" and is_paratext_settings(
        real.with_name(PARATEXT_SETTINGS), translation.snapshot.store
    )
    if in_paratext and (real.exists() or real.name.lower() == PARATEXT_RENDERINGS.lower()):
        raise InputError("is Paratext's own file, which Onoma never changes. Export to another folder.", file)
    if real.exists() and any(map(real.samefile, translation.tables.files)):
        raise InputError("is one of the tables being exported. Export to another file.", file)
    if real.exists() and not overwrite:
        raise InputError("exists already. --overwrite replaces it.", file)
