"""How often a spelling proposed for a name is the translators' own."""

from pathlib import Path
from zlib import crc32

import click

from onoma.analysis.learning import learn
from onoma.analysis.translation import translations_of
from onoma.core.model import Concept
from onoma.lexicon.renderings import Renderings
from onoma.lexicon.writing.proposals import Proposer, examples_of
from onoma.scripture.bearers import same_name
from onoma.workspace.snapshot import Snapshot

_ONE_IN = 10


def ranks(renderings: Renderings) -> list[int | None]:
    """For each held-out name, where among the proposals a form is that the draft has for it."""

    def is_held_out(concept: Concept) -> bool:
        """With every id of that name, so that one Testament does not give away the other."""
        return crc32(renderings.concept(same_name(concept.id)[0]).name.encode()) % _ONE_IN == 0

    examples = list(examples_of(renderings))
    proposer = Proposer([each for each in examples if not is_held_out(each[0])])
    found = []
    for concept in filter(is_held_out, (concept for concept, _ in examples)):
        own = {form.text for form in renderings.right_forms(concept.id)}
        found.append(next((at for at, text in enumerate(proposer.propose(concept)) if text in own), None))
    return found


@click.command("proposals")
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def proposals_command(folders: tuple[Path, ...]) -> None:
    """Hold a tenth of the names out of each Bible, and propose their spellings from the rest."""

    def show(label: str, found: list[int | None]) -> None:
        first, among = found.count(0), len(found) - found.count(None)
        click.echo(
            f"{label:12}{len(found):8}{first / (len(found) or 1):8.0%}{among / (len(found) or 1):10.0%}"
        )

    click.echo(f"{'':12}{'names':>8}{'first':>8}{'of three':>10}")
    everything = []
    for folder in folders:
        for translation in map(learn, translations_of(Snapshot(folder))):
            show(folder.name, found := ranks(translation.linker.renderings))
            everything += found
    show("all", everything)
