"""`onoma serve`: the language server."""

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted for editors that pass it.")
@click.option("--clientProcessId", hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server on standard input and output."""
    from onoma.lsp import server

    click.get_current_context().exit(server.serve())
