from onoma.core.tokens import key_of
from onoma.lexicon.lexicon import Form, Lexicon, Use
from onoma.lexicon.namesakes import Namesakes

MACEDONIA, PROVINCE = "G3109", "Macedonia@ACT.16.9"


def test_a_bearer_with_many_spellings_is_not_apart_from_itself():
    times = {"Makidoniya": 6, "Macedonia": 5, "Masedonia": 5, "Makedonya": 5, "Mekadunia": 5}
    uses = {key_of(text): Use(count, True, 9) for text, count in times.items()}
    forms = {key_of(text): Form({text: times[text]}, {MACEDONIA: uses[key_of(text)]}) for text in times}
    namesakes = Namesakes(Lexicon(forms), {MACEDONIA: uses}, inflects=False)
    assert namesakes.forms(MACEDONIA, PROVINCE).total() == 26
    assert not namesakes.are_apart(MACEDONIA, PROVINCE, PROVINCE)
