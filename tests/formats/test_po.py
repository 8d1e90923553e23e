import pytest

from onoma.core.segments import Span
from onoma.formats import read


def pairs(text):
    document = read("a.po", text)
    assert not document.problems
    return [(segment.source.shown(), segment.shown()) for segment in document.segments]


def test_wrapped_strings_and_escapes():
    text = 'msgid "Ask "\r\n"Ann"\r\nmsgstr ""\r\n"\\"Pide\\"\\n\\\\ A"\r\n  "n\\303\\241" "\\x21"\r\n'
    assert pairs(text) == [("Ask Ann", '"Pide"\n\\ Aná!')]
    [segment] = read("a.po", text).segments
    assert text[slice(*segment.locate(Span(9, 12)))] == 'A"\r\n  "n\\303\\241'
    assert text[slice(*segment.source.locate(Span(4, 7)))] == "Ann"
    assert text[slice(*segment.anchor)].startswith("msgstr")


def test_fuzzy_entries_are_read_and_obsolete_ones_are_not():
    text = '#, fuzzy\n#| msgid "Old"\nmsgid "Ann"\nmsgstr "Ana"\n\n#~ msgid "Eve"\n#~ msgstr "Eva"\n'
    assert pairs(text + 'msgid "Bo"\nmsgstr " "') == [("Ann", "Ana"), ("Bo", "")]


def test_a_context_belongs_to_one_entry_and_tells_dismissals_apart():
    text = 'msgctxt "menu"\nmsgid "&Ann"\nmsgstr "Ana"\nmsgid "Eve"\nmsgstr "Eva"\n'
    keys = [segment.dismissal_keys() for segment in read("a.po", text).segments]
    assert keys == [("menu|&Ann", "&Ann", "Ann"), ("Eve",)]


@pytest.mark.parametrize(
    ("rule", "sources"),
    [
        ("(n != 1)", ["one", "many"]),
        ("0", ["many"]),
        ("n==0 ? 0 : n==1 ? 1 : 2", ["many", "one", "many"]),
        ("n%10==1 && n%100!=11 ? 0 : 1", ["many", "many"]),
        ("EXPRESSION", ["one", "many"]),
        ("n/0", ["one", "many"]),
    ],
)
def test_each_plural_form_has_the_source_that_it_translates(rule, sources):
    text = f'msgid ""\nmsgstr "Plural-Forms: nplurals={len(sources)}; plural={rule};\\n"\n'
    text += 'msgid "one"\nmsgid_plural "many"\n' + "".join(f'msgstr[{n}] "x"\n' for n in range(len(sources)))
    assert [source for source, _ in pairs(text)] == sources


def test_the_header_gives_the_language_and_is_no_segment():
    document = read("a.po", '\ufeffmsgid ""\nmsgstr ""\n"Language-Team: x\\n"\n"Language: pt_BR\\n"\n')
    assert (document.language, document.segments, document.problems) == ("pt_BR", (), ())


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [
        ('msgid "Ann"\nmsgstr "An', 4, "closing quote"),
        ('msgid "Ann"\nmsgstr "a "An" b"', 4, "not PO"),
        ('msgid "Ann"\nmsgstr', 4, "needs a string"),
        ('msgid "Ann"', 3, "no msgstr"),
        ('msgstr "Ana"', 3, "no msgid"),
        ('msgid "Ann"\nmsgstr "' + "a" * 500_000 + '"', 4, "limit"),
    ],
    ids=range(6),
)
def test_a_mistake_has_its_line_and_spares_the_other_entries(entry, line, cause):
    document = read("a.po", f'msgid "Bo"\nmsgstr "Bob"\n{entry}\n\nmsgid "Eve"\nmsgstr "Eva"\n')
    [problem] = document.problems
    assert (problem.line, cause in problem.message) == (line, True)
    assert (document.segments[0].text, document.segments[-1].text) == ("Bob", "Eva")


def test_the_translators_own_names_are_no_segment():
    text = 'msgid "translator-credits"\nmsgstr "Ana"\n\nmsgid "Ann"\nmsgstr "Ana"\n'
    assert [segment.ref for segment in read("es.po", text).segments] == ["Ann"]
