"""What the scores mean, in the words of the hover, the report and `onoma score`."""

from onoma.messages.language import Texts

# How function words were told from content words.
METHODS = Texts(
    {
        "project": "Content words are those not on the project's list of function words.",
        "listed": "Content words are those not on Onoma's list of function words for “{language}”.",
        "frequency": "Content words are estimated by frequency: common and short words are function words.",
        "strings": "This script puts no spaces between words. Onoma estimates the words from the strings "
        "that the draft often repeats, and takes the commonest short ones as function words.",
    }
)

_EXPLANATIONS = Texts(
    {
        "Name score": "Of 100 names in the source, how many the translation has, less a little for each name "
        "that it adds. It counts strictly: “he” in place of a name lowers it, and so does a name in place of "
        "“he”. A good translation therefore stays below 100. Read the findings where the score is low.",
        "KoBE": "A published score of the same kind. It takes nothing off for added names, until there are "
        "twice as many as in the source.",
        "Lexical density": "The share of words that carry content, such as “king”, “walk” and “good”. The "
        "others are function words, such as “the”, “of” and “she”. A dense passage says much in few words, "
        "and may be hard to follow. A low figure may show wording that follows the source closely. No figure "
        "is wrong in itself: compare the parts of one translation, and never two languages.",
        "Lexical variety": "The share of different words among all words, in stretches of equal size. It is "
        "low where the same words come again and again. In a script without spaces it counts letters.",
        "Length against the source": "The translation's characters for every 100 of the source's. Vowel "
        "marks that a writer may leave out are not counted. A verse far from its book's figure may lack "
        "something, or hold too much.",
        "Length variety": "How far each verse's length is from its source's, as a share of that length. A "
        "free translation has a higher figure. Hebrew is written much shorter than Greek, so compare books "
        "within one Testament.",
    }
)

DENSITY = Texts(
    {
        "alone": "Lexical density {density}: the share of content words.",
        (
            "book",
            "higher",
        ): "Lexical density {density}: more content words than is usual in this book ({usual}).",
        (
            "book",
            "usual",
        ): "Lexical density {density}: a usual share of content words for this book ({usual}).",
        (
            "book",
            "lower",
        ): "Lexical density {density}: fewer content words than is usual in this book ({usual}).",
        (
            "book",
            "rough",
        ): "Lexical density {density}: a rough share of content words. This book has {usual}.",
        (
            "file",
            "rough",
        ): "Lexical density {density}: a rough share of content words. This file has {usual}.",
        (
            "file",
            "higher",
        ): "Lexical density {density}: more content words than is usual in this file ({usual}).",
        (
            "file",
            "usual",
        ): "Lexical density {density}: a usual share of content words for this file ({usual}).",
        (
            "file",
            "lower",
        ): "Lexical density {density}: fewer content words than is usual in this file ({usual}).",
    }
)
_TITLES = Texts({title: title for title in _EXPLANATIONS})


def explanations(first: str = "") -> dict[str, str]:
    """By title. `first` is an English one."""
    titles = sorted(_EXPLANATIONS, key=lambda title: title != first)
    return {_TITLES[title]: _EXPLANATIONS[title] for title in titles}
