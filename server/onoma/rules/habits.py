"""Lines or messages that depart in one way again and again have made one choice, and are asked once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

from onoma.core.model import Code, Finding, Passage, Reason, Role, Severity
from onoma.core.text import fold
from onoma.table.table import Table

# So many warnings are a habit if they are nearly all of a listed name's uses.
_MANY, _NEARLY_ALL = 10, 0.8
# Of a name that is only guessed, so many must say the same: a machine garbles one name in many ways.
_VERY_MANY = 20


def uses_of_names(passages: Sequence[Passage]) -> Counter[str]:
    """In how many passages each is asked for."""
    asked = ({name.concept for name in each.names if name.role is Role.REQUIRED} for each in passages)
    return Counter(concept for concepts in asked for concept in concepts)


def asked_once(findings: Sequence[Finding], uses: Counter[str], table: Table) -> list[Finding]:
    """The first warning of a habit tells how many there are, and the others become information."""
    by_concept, warning = defaultdict(list), Severity.WARNING
    for index, severity in enumerate(map(attrgetter("severity"), findings)):
        if severity is warning:
            by_concept[findings[index].concept].append(index)
    result = list(findings)
    for concept, indexes in by_concept.items():
        if len(indexes) >= _MANY and not ((entry := table.decisions.get(concept)) and entry.strict):
            for first, *others in _habits(findings, indexes, uses[concept]):
                result[first] = findings[first]._replace(times=len(others) + 1)
                for index in others:
                    result[index] = findings[index]._replace(severity=Severity.INFORMATION)
    return result


def _habits(findings: Sequence[Finding], indexes: Sequence[int], uses: int) -> Iterator[list[int]]:
    departures = [index for index in indexes if _is_a_choice(findings[index])]
    if len(departures) >= max(_MANY, _NEARLY_ALL * uses):
        yield departures
        return
    alike = defaultdict(list)
    for index in indexes:
        if (finding := findings[index]).reason is Reason.GUESSED:
            alike[finding.code, fold(finding.found or "")].append(index)
    yield from (each for each in alike.values() if len(each) >= _VERY_MANY)


def _is_a_choice(finding: Finding) -> bool:
    """Of a listed name. A slip is none, nor is a message that nobody translated."""
    is_slip = finding.code in (Code.MISSPELLED, Code.INSERTED)
    return not is_slip and finding.reason not in (Reason.COPIED, Reason.GUESSED)
