"""The wording of decisions and of the review. It is keyed by the names that the protocol gives them."""

from onoma.messages.language import Texts

# What the table says.
MADE = Texts(
    {
        "choose": "“{value}” is the chosen rendering of {name}.",
        "accept": "“{value}” is also right for {name}.",
        "reject": "“{value}” is ruled out for {name}.",
        "other-word": "“{value}” is another word, and not {name}.",
        "dismiss": "Findings on {name} are dismissed in {value}.",
        "ignore": "{name} is not checked.",
        "strict": "Every verse that leaves out or adds {name} is reported.",
        "lenient": "The draft may leave out or add {name} as it usually does.",
        "note": "Note on {name}: {value}",
    }
)
TAKE_BACK = Texts(
    {
        "choose": "Take back the choice of “{value}” for {name}",
        "accept": "No longer accept “{value}” for {name}",
        "reject": "No longer rule out “{value}” for {name}",
        "other-word": "Let “{value}” count as {name} again",
        "dismiss": "Take back the dismissal of {name} in {value}",
        "ignore": "Check {name} again",
        "strict": "No longer report every verse that leaves out or adds {name}",
        "lenient": "No longer let the draft leave out or add {name} freely",
        "note": "Remove the note on {name}",
    }
)
FATES = Texts(
    {
        "rendering": "This is the rendering.",
        "form": "It stays, as a form of the rendering.",
        "corrected": "It becomes “{becomes}”.",
        "accepted": "It stays, and is listed as also right.",
        "other-word": "It stays, and is listed as another word.",
        "left": "It is left for you to correct, because its beginning or ending might be lost.",
        "apart": "It stays, because it is for someone else with this name.",
    }
)
HABITS = Texts(
    {
        "left-out": "The draft often leaves out {name} where the source has it. Places: {count}.",
        "supplied": "The draft often adds {name} where the source does not have it. Places: {count}.",
    }
)
# By the name of a `Doubt`.
LEFT = Texts(
    {
        "ENDING": "“{word}” is left, because its beginning or ending might be lost.",
        "OTHER_FORM": "“{word}” is left, because it is another spelling.",
        "OTHER_NAME": "“{word}” is left, because it may be another name here.",
        "OTHER_BEARER": "“{word}” is left, because it may be someone else with this name.",
        "COMMON_WORD": "“{word}” is left, because it may not be this name here.",
        "COMPARED": "“{word}” is left, because its note compares spellings.",
        "NOT_TEXT": "“{word}” is left, because it is not in the text itself.",
        "NOT_WRITABLE": "“{word}” is left, because nothing can be written there.",
    }
)
# The same in a few words, for a rename.
WHY_LEFT = Texts(
    {
        "ENDING": "the ending may not suit the new name",
        "OTHER_FORM": "another spelling or stem",
        "OTHER_NAME": "another name, or a part of one",
        "OTHER_BEARER": "someone else of that name",
        "COMMON_WORD": "perhaps not this name",
        "COMPARED": "its note compares spellings",
        "NOT_TEXT": "in a reference, remark or attribute",
        "NOT_WRITABLE": "it cannot be written there",
    }
)
