"""A text that is too short to show its grammar is helped by what is listed for its language."""

import pytest

from drafts import findings, po


@pytest.fixture
def check(write, onoma):
    def run(language, names, source, target):
        glossary = "source,target\n" + names.replace("=", ",").replace(";", "\n") + "\n"
        write({f"{language}.po": po(language, (source, target)), "g.csv": glossary})
        return findings(onoma("check", "--table", "g.csv", "--format", "json"), "code", "found", "expected")

    return run


@pytest.mark.parametrize(
    ("language", "name", "target"),
    [
        ("ru", "Paul=Павел", "Я видел Павла."),
        ("ru", "Leo=Лев", "Я видел Льва."),
        ("sr", "Peter=Петар", "Видео сам Петра."),
        ("pl", "Prague=Praga", "Mieszkam w Pradze."),
        ("pl", "Krakow=Kraków", "Mieszkam w Krakowie."),
        ("cs", "Paul=Pavel", "Viděl jsem Pavla."),
        ("hr", "Rijeka=Rijeka", "Živim u Rijeci."),
        ("fi", "Helsinki=Helsinki", "Asun Helsingissä."),
        ("fi", "Turku=Turku", "Asun Turussa."),
        ("cy", "Wales=Cymru", "Croeso i Gymru."),
        ("ga", "Galway=Gaillimh", "Tháinig sé ó Ghaillimh."),
        ("ar", "Iraq=العراق", "سافرت للعراق."),
        ("ta", "Salem=சேலம்", "நான் சேலத்தில் வாழ்கிறேன்."),
        ("fr", "Cairo=Le Caire", "Je vis au Caire."),
    ],
)
def test_a_case_that_changes_the_stem_is_right(check, language, name, target):
    assert check(language, name, f"It was about {name.partition('=')[0]}.", target) == []


@pytest.mark.parametrize(
    ("language", "name", "target", "slip"),
    [
        ("es", "Krakow=Kraków", "Vivo en Krakowie.", "Krakowie"),
        ("de", "Wales=Cymru", "Willkommen in Gymru.", "Gymru"),
        ("vi", "Hanoi=Hà Nội", "Tôi sống ở Hà Nôi.", "Hà Nôi"),
        ("es", "Daniel=Daniel;Dan=Dan", "Se fue Danel.", "Danel"),
    ],
)
def test_a_slip_is_not_excused(check, language, name, target, slip):
    english, _, rendering = name.split(";")[0].partition("=")
    assert [each[1:] for each in check(language, name, f"It was about {english}.", target)] == [
        (slip, rendering)
    ]


@pytest.mark.parametrize(
    ("language", "names", "target", "found", "fix"),
    [
        ("ko", "India=인도;Indonesia=인도네시아", "나는 인도네시아에 갔다.", "인도네시아에", "인도에"),
        ("ko", "Iran=이란;Iraq=이라크", "나는 이라크로 갔다.", "이라크로", "이란으로"),
        ("ko", "Seoul=서울;Busan=부산", "나는 부산으로 갔다.", "부산으로", "서울로"),
        ("ko", "France=프랑스;Japan=일본", "일본은 크다.", "일본은", "프랑스는"),
        ("he", "London=לונדון;Berlin=ברלין", "טסתי לברלין.", "לברלין", "ללונדון"),
        ("ar", "Iraq=العراق;Libya=ليبيا", "سافرت لليبيا.", "لليبيا", "للعراق"),
        ("ru", "York=Йорк;New York=Нью-Йорк", "Я живу в Нью-Йорке.", "Нью-Йорке", "Йорке"),
    ],
)
def test_another_listed_name_is_seen_under_its_affix_which_the_fix_keeps(
    check, language, names, target, found, fix
):
    source = f"It was about {names.partition('=')[0]}."
    assert check(language, names, source, target) == [("wrong-name", found, fix)]


@pytest.mark.parametrize(
    ("language", "row", "target", "found"),
    [
        ("ko", "Turkey,튀르키예,터키", "터키는 크다.", [("rejected-rendering", "터키는", "튀르키예는")]),
        ("pl", "Prague,Praha,Praga", "Mieszkam w Pradze.", [("rejected-rendering", "Pradze", "Praha")]),
        ("ar", "Iraq,العراق,عراق", "سافرت للعراق.", []),
    ],
)
def test_the_cases_of_a_rejected_form_are_told(write, onoma, language, row, target, found):
    source = f"It was about {row.partition(',')[0]}."
    write({f"{language}.po": po(language, (source, target)), "g.csv": f"source,target,reject\n{row}\n"})
    result = onoma("check", "--table", "g.csv", "--format", "json")
    assert findings(result, "code", "found", "expected") == found
