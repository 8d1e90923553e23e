"""`python -m evaluation COMMAND`. A new command is a click command and one entry in `COMMANDS`."""

import click

from evaluation.fitting import fit_command
from evaluation.measuring import measure_command
from evaluation.planting import plant_command
from evaluation.proposing import proposals_command
from evaluation.samples import samples_command
from evaluation.snapshots import snapshots_command
from evaluation.timing import time_command

COMMANDS = [
    plant_command,
    measure_command,
    fit_command,
    proposals_command,
    time_command,
    samples_command,
    snapshots_command,
]

main = click.Group("evaluation", COMMANDS, help="Judge Onoma on whole Bibles. See docs/evaluation.md.")

if __name__ == "__main__":
    main()
