"""The `onoma` command."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from onoma import __version__
from onoma.cli.console import FAILED, tell
from onoma.core.problems import InputError, Problem

# A command's module is imported only when it runs: most of a warm check is start-up.
_COMMANDS = {
    "check": "check:check",
    "names": "names:names",
    "approve": "approve:approve",
    "review": "review:review",
    "decide": "decide:decide",
    "score": "score:score",
    "report": "report:report",
    "import": "exchange:import_",
    "export": "exchange:export",
    "serve": "serve:serve",
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Turn every failure into a message and exit code 2, since 1 means findings."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # The reader has left, as `head` does. Python would complain again when it flushes.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except InputError as error:
            tell(error.problem)
        except OSError as error:
            tell(Problem(error.strerror or str(error), Path(error.filename) if error.filename else None))
        except Exception as error:
            if os.environ.get("ONOMA_DEBUG"):
                raise
            tell(f"Onoma failed: {error!r}. This is a bug; set ONOMA_DEBUG=1 to see where.")
        raise click.exceptions.Exit(FAILED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="onoma %(version)s")
def main() -> None:
    """Check the names in a translation: missing, inserted, swapped or misspelled."""
