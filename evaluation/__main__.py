"""`python -m evaluation COMMAND`. A new command is a click command and one entry in `COMMANDS`."""

import click

from evaluation.planting import plant_command

COMMANDS = [
    plant_command,
]

main = click.Group("evaluation", COMMANDS, help="Judge Onoma on whole Bibles. See docs/evaluation.md.")

if __name__ == "__main__":
    main()
