"""The part of a hover that measures a verse against the text around it."""

from collections.abc import Callable, Sequence
from functools import partial

from onoma.core.problems import InputError
from onoma.core.steps import Steps
from onoma.lsp.features.markup import Markup
from onoma.lsp.state.view import Verse, View
from onoma.measures.function_words import FunctionWords
from onoma.measures.scores import Scores, density, measure
from onoma.measures.tally import Tally, tally
from onoma.messages import measures as texts
from onoma.messages.language import language, tr
from onoma.workspace.cache import folder
from onoma.workspace.files import write_bytes

# A verse stands out if it is beyond this share of the others, of which there are at least so many.
_MOST, _FEWEST_OTHERS = 0.8, 5


def describe_measures(
    markup: Markup, view: View, verse: Verse, function_words: FunctionWords, in_full: bool
) -> Steps[None]:
    """One line on the density. In full, a table of the other measures follows."""
    own = tally(verse.passage, verse.links, function_words)
    tallies = yield from view.counted(
        "tallies", function_words, partial(tally, function_words=function_words)
    )
    counted = list(zip(view.result.draft.passages, tallies, strict=True))
    if here := verse.segment.verses:
        counted = [(each, counts) for each, counts in counted if (each.segment.verses or ())[:1] == here[:1]]
        chapter = [counts for each, counts in counted if (each.segment.verses or ())[:2] == here[:2]]
        spans = {tr("Verse"): [own], tr("Chapter"): chapter, tr("Book"): [counts for _, counts in counted]}
    else:
        title = tr("Message") if verse.segment.source else tr("Line")
        spans = {title: [own], tr("File"): [counts for _, counts in counted]}
    others = [counts for each, counts in counted if each.segment.start != verse.segment.start]
    if line := _comparison(own, others, "book" if here else "file", function_words):
        markup.paragraph(line, link=(tr("More"), uri) if (uri := _explanation(function_words)) else None)
    if not in_full:
        return
    scores = [measure(span, len(own.words)) for span in spans.values()]

    def row(title: str, form: str, value: Callable[[Scores], float | None]) -> list[str]:
        return [title, *("–" if figure is None else format(figure, form) for figure in map(value, scores))]

    markup.figures(
        [
            ["", *spans],
            row(tr("Name score"), ".0f", lambda each: each.name_score),
            row(tr("Lexical variety"), ".2f", lambda each: each.lexical_variety),
            row(tr("Length against the source"), ".0%", lambda each: each.length_ratio),
        ]
    )


def _comparison(own: Tally, others: Sequence[Tally], whole: str, function_words: FunctionWords) -> str:
    if (figure := density([own])) is None:
        return ""
    rest = [each.content_words / each.whole_words for each in others if each.whole_words]
    if len(rest) < _FEWEST_OTHERS:
        return texts.DENSITY["alone"].format(density=f"{figure:.2f}")
    if function_words.method == "strings":
        # Such an estimate holds for a book, but says little about one verse.
        standing = "rough"
    elif sum(each < figure for each in rest) > _MOST * len(rest):
        standing = "higher"
    else:
        standing = "lower" if sum(each > figure for each in rest) > _MOST * len(rest) else "usual"
    return texts.DENSITY[whole, standing].format(density=f"{figure:.2f}", usual=f"{density(others):.2f}")


def _explanation(function_words: FunctionWords) -> str | None:
    """The address of a page on the measures. It is a file, since the reader may be offline."""
    parts = [f"## {title}\n\n{text}" for title, text in texts.explanations(first="Lexical density").items()]
    parts.insert(1, function_words.description)
    page = "\n\n".join(["# " + tr("What the scores mean"), *parts]).encode() + b"\n"
    path = folder().absolute() / f"scores-{language()}-{function_words.method}{function_words.language}.md"
    try:
        if not path.is_file() or path.read_bytes() != page:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(path, page)
    except (OSError, InputError):
        return None
    return path.as_uri()
