"""A fix writes a real form, and one that differs from the word."""

from made_up import change, findings_in, linker_for, passages_of, usfm, verses, with_prefixes, with_suffixes
from onoma.messages.findings import message
from onoma.table.table import Decision


def found(draft):
    passages = passages_of(usfm(draft))
    return findings_in(passages), linker_for(passages)


def test_an_ending_is_not_added_twice():
    draft = verses("ACT", lambda name, turn: name + "s" * (turn % 2))
    for ref in [ref for ref, words in draft.items() if "Jews" in words][:2]:
        change(draft, ref, "Jews", "Jewess")
    assert "Jewss" not in {form for each in found(draft)[0] for form in each.suggestions}


def test_where_names_do_not_decline_no_fix_cuts_one_short():
    draft = verses("ACT")
    named = {word: ref for ref, words in draft.items() for word in words if word.endswith("us")}
    for word in ("Festus", "Cornelius", "Ephesus", "Damascus", "Cyprus"):
        change(draft, named[word], word, word[:-1])
    change(draft, named["Aristarchus"], "Aristarchus", "Aristachu")
    (finding,) = (each for each in found(draft)[0] if each.found == "Aristachu")
    assert finding.expected == "Aristarchus"


def test_a_word_in_doubt_is_not_given_as_the_usual_rendering():
    draft = verses("ACT", names={"Lydia": "Lydiq", "Eutychus": "Eutichus"})
    findings, linker = found(draft)
    doubted = [each for each in findings if each.found in ("Lydiq", "Eutichus")]
    assert doubted
    for each in doubted:
        assert message(each, linker.profile).endswith(f'may be meant for "{each.expected}".')
        assert each.expected != each.found


def test_another_case_of_the_same_spelling_is_no_fix():
    draft = verses("ACT", with_suffixes)
    draft["ACT 4:36"] = ["Barnebus" if "Barnabas" in word else word for word in draft["ACT 4:36"]]
    findings = findings_in(passages_of(usfm(draft)), Decision("G921", accept=("Barnebusn",)))
    assert [each.expected for each in findings if each.found == "Barnebus"] == ["Barnabas"]


def test_a_fix_keeps_a_prefix_that_the_usual_spelling_never_had():
    draft = verses("ACT", lambda name, turn: name if name == "Barnabas" else with_prefixes(name, turn))
    change(draft, "ACT 9:27", "Barnabas", "kuBernabus")
    assert [each.expected for each in found(draft)[0] if each.found == "kuBernabus"] == ["kuBarnabas"]
