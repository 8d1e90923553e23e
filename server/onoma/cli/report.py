"""`onoma report`: one HTML page for a reader who has no editor."""

from pathlib import Path

import click

from onoma.cli.console import FAILED, progress, shown, tell
from onoma.cli.options import PATH, learned, paths_argument, project_options
from onoma.core.problems import InputError
from onoma.report.page import render_report
from onoma.report.verses import listing
from onoma.workspace.files import write_bytes
from onoma.workspace.settings import Options


@click.command()
@paths_argument
@project_options
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="FILE", help="The HTML file, or - to print it."
)
def report(paths: tuple[Path, ...], options: Options, output: Path) -> None:
    """Write a report on a translation: one HTML page that opens offline."""
    if output.suffix.lower() not in (".html", ".htm") and output.is_file() and output.stat().st_size:
        raise InputError("exists and is not an HTML file, so the report will not replace it.", output)
    selections = learned(paths, options, listing)
    drafts = [each.translation.draft(path) for each in selections for path in each.files]
    for remark in dict.fromkeys(remark for draft in drafts for remark in (*draft.notices, *draft.problems)):
        tell(remark)
    with progress("Writing the report") as step:
        page = render_report(selections, step)
    if output == Path("-"):
        click.echo(page.encode(), nl=False)
    else:
        write_bytes(output, page.encode())
        tell(f"Wrote {shown(output)}")
    if any(draft.problems for draft in drafts):
        click.get_current_context().exit(FAILED)
