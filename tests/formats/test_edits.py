import pytest

from onoma.core.segments import Span
from onoma.formats import edits, read
from onoma.formats.edits import Edit

FILES = {
    "usfm": "\\id RUT\n\\c 1\n\\p\n\\v 1 ¤\n\\v 2 End\n",
    "usx": '<usx><book code="RUT"/><chapter number="1"/><para style="p"><verse number="1"/>¤</para></usx>',
    "txt": "¤\r\nEnd\r\n",
    "po": 'msgid "Ann"\nmsgstr "¤"\n',
    "xlf": '<xliff><trans-unit id="a"><source>Ann</source><target>¤</target></trans-unit></xliff>',
}


def opened(suffix, content):
    text = FILES[suffix].replace("¤", content)
    return text, read(f"a.{suffix}", text).segments[0]


def span_of(segment, words):
    start = segment.text.index(words)
    return Span(start, start + len(words))


@pytest.mark.parametrize(
    ("suffix", "before", "old", "new", "after"),
    [
        ("usfm", "to \\nd Eva\\nd*’s", "Eva’s", "Hannah’s", "to \\nd Hannah\\nd*’s"),
        ("usfm", '\\w Eva|strong="H1"\\w*', "Eva", "Ana", '\\w Ana|strong="H1"\\w*'),
        ("usfm", "E\\sc va\\sc* came", "Eva", "Ruth", "R\\sc uth\\sc* came"),
        ("usfm", "Eva\\sc line\\sc* came", "Evaline", "Bo", "Bo came"),
        ("usfm", "Ev\\f + \\ft a\\f*a", "Eva", "Ruth", "Ru\\f + \\ft a\\f*th"),
        ("usfm", "Eva\n\\q2 Bell", "Eva Bell", "Ana Belén", "Ana\n\\q2 Belén"),
        ("usfm", "Eva\nBell", "Eva Bell", "Ana Belén", "Ana\nBelén"),
        ("usfm", "to the \\nd Chief\\nd*", "the Chief", "Ana", "to \\nd Ana\\nd*"),
        ("usfm", "to Eva", "Eva", "A\\v 9~|\nB", "to A\\\\v 9\\~\\| B"),
        (
            "usx",
            '<char style="nd">Ev&#225;</char>',
            "Evá",
            "<A&B>",
            '<char style="nd">&lt;A&amp;B&gt;</char>',
        ),
        ("po", 'to E"\n"va', "Eva", "Ruth", 'to R"\n"uth'),
        ("po", "to Eva\\n", "Eva", 'A "B" \\', 'to A \\"B\\" \\\\\\n'),
        ("po", "to E&va", "Eva", "Ruth", "to R&uth"),
        ("txt", "Eva%sBell", "Eva\ufffcBell", "Ana Belén", "Ana%sBelén"),
        ("xlf", "<![CDATA[to Eva]]>", "Eva", "A&B", "<![CDATA[to A&B]]>"),
        ("xlf", "<![CDATA[Eva]]>", "Eva", "A]]>", "<![CDATA[]]>A]]&gt;<![CDATA[]]>"),
        ("xlf", "<![CDATA[to]]> Eva", "Eva", "A&B", "<![CDATA[to]]> A&amp;B"),
        ("xlf", 'Eva <g id="1">Bell</g>', "Eva Bell", "Ana Belén", 'Ana <g id="1">Belén</g>'),
    ],
)
def test_replace(suffix, before, old, new, after):
    text, segment = opened(suffix, before)
    changes = edits.replace(text, segment, span_of(segment, old), new)
    assert edits.apply(text, changes) == FILES[suffix].replace("¤", after)


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("txt", "to Eva now", "to now"),
        ("txt", "Eva came", "came"),
        ("txt", "call Eva.", "call."),
        ("txt", "say “Eva came”", "say “came”"),
        ("txt", "(call Eva)", "(call)"),
        ("txt", "now,Eva came", "now, came"),
        ("txt", "他看見Eva了", "他看見了"),
        ("txt", "call Eva%s", "call %s"),
        ("usfm", "to \\nd Eva\\nd* now", "to now"),
        ("usfm", "to \\nd Eva \\nd*now", "to now"),
        ("usfm", "to\\nd  Eva\\nd*.", "to."),
        ("usfm", 'to \\wj \\+w Eva|lemma="a"\\+w*\\wj*.', "to."),
        ("usfm", "to\\nd Eva \\nd*", "to "),
        ("usfm", "\\wj Eva came\\wj*", "\\wj came\\wj*"),
        ("usfm", "to Eva\n\\q2 now", "to\n\\q2 now"),
        ("usfm", "to\n\\q2 Eva\n\\q2 now", "to\n\\q2 \n\\q2 now"),
        ("usfm", "to\nEva now", "to\nnow"),
        ("usfm", "to Eva\\f + \\ft a\\f* now", "to\\f + \\ft a\\f* now"),
        ("usfm", 'to\n\\zaln-s |x-a="1"\\*\\w Eva|x-a="1"\\w*\\zaln-e\\*\nnow', "to\nnow"),
        ("usx", 'to <char style="nd">Eva</char>, now', "to, now"),
        ("po", 'to "\n"Eva now', 'to "\n"now'),
        ("po", "to &Eva now", "to now"),
        ("xlf", 'to <g id="1">Eva</g> now', 'to <g id="1"></g>now'),
    ],
)
def test_remove(suffix, before, after):
    text, segment = opened(suffix, before)
    changes = edits.remove(text, segment, span_of(segment, "Eva"))
    assert edits.apply(text, changes) == FILES[suffix].replace("¤", after)


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("txt", "‸came", "Ana came"),
        ("txt", "then‸ came", "then Ana came"),
        ("txt", "then ‸came", "then Ana came"),
        ("txt", "then ‸ came", "then Ana came"),
        ("txt", "th‸en came", "then Ana came"),
        ("txt", "call‸.", "call Ana."),
        ("txt", "now,‸", "now, Ana"),
        ("txt", 'say "‸go"', 'say "Ana go"'),
        ("txt", 'say "go‸"', 'say "go Ana"'),
        ("txt", "„geh“‸", "„geh“ Ana"),
        ("txt", "y ‸¿va?", "y Ana ¿va?"),
        ("txt", "他看見‸了。", "他看見彼得了。"),
        ("txt", "他說：「‸來」", "他說：「彼得來」"),
        ("usfm", "\\nd Chief‸\\nd*\\f + \\ft a\\f* came", "\\nd Chief\\nd*\\f + \\ft a\\f* Ana came"),
        ("usfm", "to\\f + \\ft a‸\\f*.", "to\\f + \\ft a\\f* Ana."),
        ("usfm", "to\n\\q2 ‸\\w go|a\\w*", "to\n\\q2 Ana \\w go|a\\w*"),
        ("usfm", "\\zaln-s |a\\*\\w ‸go|a\\w*\\zaln-e\\*", "Ana \\zaln-s |a\\*\\w go|a\\w*\\zaln-e\\*"),
        ("usfm", "\\wj ‸come\\wj*", "\\wj Ana come\\wj*"),
        ("usx", '<char style="w">to‸</char>', '<char style="w">to</char> Ana'),
        ("po", 'to "\n‸"go', 'to "\n"Ana go'),
        ("po", "&‸Go", "Ana &Go"),
        ("po", "to %‸1$s now", "to %1$s Ana now"),
        ("xlf", "a &am‸p; b", "a &amp; Ana b"),
    ],
)
def test_insert_at_the_cursor(suffix, before, after):
    text, segment = opened(suffix, before.replace("‸", ""))
    cursor = FILES[suffix].index("¤") + before.index("‸")
    changes = edits.insert(text, segment, segment.text_offset(cursor), "彼得" if "彼得" in after else "Ana")
    assert edits.apply(text, changes) == FILES[suffix].replace("¤", after)


def test_xml_in_a_code_page_gets_character_references():
    text = '<?xml version="1.0" encoding="US-ASCII"?>' + FILES["xlf"].replace("¤", "Eva")
    [segment] = read("a.xlf", text).segments
    assert [edit.text for edit in edits.replace(text, segment, Span(0, 3), "Zoë")] == ["Zo&#235;"]


def test_a_fix_that_collides_with_an_earlier_one_is_left_out_whole():
    first, beside = [Edit(Span(4, 6), "a")], [Edit(Span(2, 4), "")]
    colliding = [Edit(Span(0, 1), "b"), Edit(Span(5, 8), "c")]
    assert edits.combine([first, colliding, beside, [Edit(Span(6, 6), "d")]]) == beside + first
    with pytest.raises(ValueError, match="overlap"):
        edits.apply("0123456789", first + colliding)


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("ཁོང་‸ལ་", "ཡེ་ཤུ", "ཁོང་ཡེ་ཤུ་ལ་"),
        ("ཁོ‸ང་ལ་", "ཡེ་ཤུ", "ཁོང་ཡེ་ཤུ་ལ་"),
        ("ཁོང‸།", "ཡེ་ཤུ", "ཁོང་ཡེ་ཤུ།"),
        ("และเ‸ขามา", "ยอห์น", "และเขายอห์นมา"),
        ("และ\u200b‸มา", "ยอห์น", "และ\u200bยอห์น\u200bมา"),
    ],
)
def test_a_name_without_spaces_goes_between_syllables_with_its_joint(before, name, after):
    text, segment = opened("txt", before.replace("‸", ""))
    changes = edits.insert(text, segment, before.index("‸"), name)
    assert edits.apply(text, changes) == FILES["txt"].replace("¤", after)


def test_a_tibetan_name_takes_its_last_dot_with_it():
    text, segment = opened("txt", "ཁོང་ཡེ་ཤུ་ལ་")
    changes = edits.remove(text, segment, span_of(segment, "ཡེ་ཤུ"))
    assert edits.apply(text, changes) == FILES["txt"].replace("¤", "ཁོང་ལ་")
