"""The rules: one file for each code, with its check and its explanation."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from onoma.core.model import Code, Finding

if TYPE_CHECKING:
    from onoma.rules.surroundings import Surroundings

# In this order: a wrong name accounts for one that is missing and one that is inserted.
CODES = (Code.UNTRANSLATED, Code.REJECTED, Code.WRONG, Code.MISSPELLED, Code.MISSING, Code.INSERTED)


class Rule(Protocol):
    def check(self, here: "Surroundings", earlier: Sequence[Finding]) -> Iterable[Finding]:
        """What the rule finds in one passage, besides what the rules before it have found."""


@cache
def rule(code: Code) -> Rule:
    return cast(Rule, import_module(f"{__name__}.{code.replace('-', '_')}"))


def explanation(code: Code) -> str:
    """What a code means and what to do about it, which is the docstring of its file."""
    return " ".join(str(rule(code).__doc__).split())
