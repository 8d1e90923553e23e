import re

import pytest

from onoma.core.segments import Span
from onoma.formats import edits, read, seams


def opened(marked):
    """A line, and the span that it has in brackets."""
    start, end = marked.index("["), marked.index("]") - 1
    text = re.sub(r"[\[\]]", "", marked)
    return text, read("a.txt", text).segments[0], Span(start, end)


@pytest.mark.parametrize(
    ("before", "name", "after", "is_in_doubt"),
    [
        ("Vive en [USA].", "EE. UU.", "Vive en EE. UU.", False),
        ("Vive en [USA], cerca.", "EE. UU.", "Vive en EE. UU., cerca.", False),
        ("¡Abre [Yajú]!", "Yahoo!", "¡Abre Yahoo!", False),
        ("Abre «[Газпрм]».", "«Газпром»", "Abre «Газпром».", False),
        ("Abre [Akme]® hoy", "Acme®", "Abre Acme® hoy", False),
        ("Con [Cía.].. no", "Co.", "Con Co... no", False),
        ("Los [U.S.] son grandes.", "USA", "Los USA son grandes.", False),
        ("Deja [U.S.], y vuelve.", "USA", "Deja USA, y vuelve.", False),
        ("[U.S.]", "USA", "USA", False),
        ("Deja [U.S.]", "USA", "Deja USA.", True),
        ("Dijo: “Deja [U.S.]” Y calló.", "USA", "Dijo: “Deja USA.” Y calló.", True),
        ("Deja [U.S.] Luego vuelve.", "USA", "Deja USA. Luego vuelve.", True),
        ("Ve Nueva [Iork].", "Nueva York", "Ve Nueva York.", True),
        ("Ve [Nuova] York.", "Nueva York", "Ve Nueva York.", True),
        ("Ve Costa [du] Marfil.", "Costa de Marfil", "Ve Costa de Marfil.", True),
        ("Los [Holanda] ganan.", "los Países Bajos", "Los Países Bajos ganan.", True),
        ("Usa [Nodo].js hoy.", "Node.js", "Usa Node.js hoy.", True),
        ("Werk van [Gohg].", "Van Gogh", "Werk van Van Gogh.", True),
        ("Renueva [Iork].", "nueva York", "Renueva nueva York.", False),
        ("Ve [Nuova] Yorkshire.", "Nueva York", "Ve Nueva York Yorkshire.", False),
        ("En [Betel] el rey", "Bet-el", "En Bet-el el rey", False),
        ("En [Betel] el rey", "Bet el", "En Bet el el rey", False),
        ("他以[依撒]为友", "以撒", "他以以撒为友", True),
        ("到[西乃]山去", "西奈山", "到西奈山山去", True),
    ],
)
def test_a_replacement_doubles_nothing_and_keeps_a_full_stop(before, name, after, is_in_doubt):
    text, segment, span = opened(before)
    assert edits.apply(text, edits.replace(text, segment, span, name)) == after
    assert seams.is_in_doubt(text, span, name) == is_in_doubt


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("Llama a[].", "Acme Inc.", "Llama a Acme Inc."),
        ("Llama a[] hoy.", "Acme Inc.", "Llama a Acme Inc. hoy."),
        ("Ve el Monte[].", "Monte Sinaí", "Ve el Monte Sinaí."),
        ("Ve []York.", "Nueva York", "Ve Nueva York."),
    ],
)
def test_an_insertion_doubles_nothing(before, name, after):
    text, segment, span = opened(before)
    assert edits.apply(text, edits.insert(text, segment, span.start, name)) == after
