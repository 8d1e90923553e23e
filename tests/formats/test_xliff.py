import pytest

from onoma.core.segments import PLACEHOLDER, Span
from onoma.formats import read


def version_1(units, language="es"):
    return f'<file original="{language}" target-language="{language}"><body>{units}</body></file>'


def unit(target, source="Ann", id="a"):
    return f'<trans-unit id="{id}"><source>{source}</source>{target}</trans-unit>'


def listed(body):
    document = read("a.xlf", f"<xliff>{body}</xliff>")
    assert not document.problems
    return [(segment.ref, segment.source.text, segment.text) for segment in document.segments]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("\n  Ana\n  &amp; Ev&#xE1;\n", "Ana & Evá"),
        ('<g id="1">A</g>na <mrk mtype="term">Eva</mrk> Bo', "Ana Eva Bo"),
        ('a<x id="1"/>Ana<ph id="2">&lt;img alt="Eva"&gt;</ph>', "a¤Ana¤"),
        ('<bpt id="1">{\\b Eva</bpt>Ana<ept id="1">}</ept> Bo', "Ana Bo"),
        ('<pc id="1">Ana</pc><pc id="2">Eva</pc> <sc id="3"/>Bo<ec startRef="3"/>', "Ana¤Eva Bo"),
        ("<![CDATA[<b>Ana</b> & %s]]> Eva<!-- Bo -->", "Ana & ¤ Eva"),
        ('&lt;img alt="Eva"&gt;Ana', "¤Ana"),
        ('<mrk mtype="x-sdl-deleted">Eva</mrk><mrk mtype="x-sdl-added">Ana</mrk>', "Ana"),
    ],
)
def test_inline_content(content, text):
    expected = text.replace("¤", PLACEHOLDER)
    assert listed(version_1(unit(f"<target>{content}</target>", content))) == [("a", expected, expected)]


def test_only_a_units_own_target_counts():
    match = "<alt-trans><source>Eve</source><target>Eva</target></alt-trans><note>Eva</note>"
    units = [
        unit(f"<target>Ana</target>{match}", id="done"),
        unit(match, id="none"),
        unit("<target/>", id="empty"),
        unit('<target state="new">Ann</target>', id="filled"),
        unit("<target>Ann</target>", id="copied"),
        f'<group translate="no">{unit("<target>Ann</target>")}</group>',
    ]
    texts = {ref: text for ref, _, text in listed(version_1("".join(units)))}
    assert texts == {"done": "Ana", "none": "", "empty": "", "filled": "", "copied": "Ann"}


@pytest.mark.parametrize(("second", "text"), [("/>", ""), ("></mrk>", ""), (">Eva</mrk>", "Ana. Eva")])
def test_sentences_that_the_source_does_not_mark_are_drafted_together(second, text):
    target = f'<target><mrk mtype="seg" mid="1">Ana.</mrk> <mrk mtype="seg" mid="2"{second}</target>'
    assert listed(version_1(unit(target))) == [("a", "Ann", text)]


def test_a_unit_is_checked_by_sentence():
    def marked(*sentences):
        return " ".join(f'<mrk mtype="seg" mid="{mid}">{words}</mrk>' for mid, words in sentences)

    sides = f"<seg-source>{marked((1, 'Ann.'), (2, 'Eve.'), (3, 'Bo.'))}</seg-source>"
    sides += f"<target><g id='1'>{marked((2, 'Eva.'), (1, 'Ana.'), (3, ''))}</g></target>"
    assert listed(version_1(unit(sides))) == [("a", "Eve.", "Eva."), ("a", "Ann.", "Ana."), ("a", "Bo.", "")]


def test_a_sub_flow_is_a_segment_inside_its_message():
    image = '<ph id="{}">&lt;img alt="<sub>{}</sub>"&gt;</ph>'.format
    body = version_1(
        unit(f"<target>{image(2, 'Eva')}{image(1, 'Ana')} Bo</target>", image(1, "Ann") + image(2, "Eve"))
    )
    assert listed(body)[1:] == [("a", "Eve", "Eva"), ("a", "Ann", "Ana")]
    document = read("a.xlf", text := f"<xliff>{body}</xliff>")
    assert [document.segment_at(text.index(word)) for word in ("Bo", "Eva", "Ana")] == list(document.segments)


def test_version_2():
    text = """<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang='pt-BR'>
    <x:file id="f"><x:unit id="u&amp;1">
      <match><source>Eve</source><target>Eva</target></match>
      <x:segment id="s1"><x:source>Ann</x:source><x:target>😀 Ana</x:target></x:segment>
      <x:ignorable><x:source>Eve</x:source></x:ignorable>
      <x:segment><x:source>Bo</x:source></x:segment>
    </x:unit></x:file></x:xliff>"""
    document = read("a.xlf", text)
    first, second = document.segments
    assert (document.source_language, document.language) == ("en", "pt-BR")
    assert [(s.ref, s.source.text, s.text) for s in (first, second)] == [
        ("u&1", "Ann", "😀 Ana"),
        ("u&1", "Bo", ""),
    ]
    assert text[slice(*first.locate(Span(2, 5)))] == "Ana"
    assert text[slice(*first.anchor)] == "<x:target>😀 Ana</x:target>"
    assert first.dismissal_keys() == ("u&1", "Ann")


def test_files_may_share_an_id_but_not_differ_in_language():
    files = [version_1(unit("<target>Ana</target>"), language) for language in ("es", "es-MX", "de")]
    document = read("a.xlf", "<xliff>" + "\n".join(files) + "</xliff>")
    assert [segment.dismissal_keys()[0] for segment in document.segments] == ["es|a", "es-MX|a"]
    assert [problem.line for problem in document.problems] == [3]


@pytest.mark.parametrize("entity", ['e "Ana"', 'e SYSTEM "names.txt"', '% e "Ana"'])
def test_a_declared_entity_is_refused(entity):
    body = version_1(unit("<target>&e;</target>"))
    document = read("a.xlf", f"<!DOCTYPE xliff [\n<!ENTITY {entity}>]><xliff>{body}</xliff>")
    [problem] = document.problems
    assert (document.segments, problem.line, "entity" in problem.message) == ((), 2, True)


def test_the_beginning_of_a_file_tells_its_languages():
    document = read("a.xlf", '<xliff><file source-language="en" target-language="es"><header>')
    assert (document.source_language, document.language) == ("en", "es")


def test_a_doctype_is_not_followed():
    body = version_1(unit("<target>Ana</target>"))
    document = read("a.xlf", f'<!DOCTYPE xliff SYSTEM "xliff.dtd"><xliff>{body}</xliff>')
    assert (document.segments[0].text, document.problems) == ("Ana", ())
