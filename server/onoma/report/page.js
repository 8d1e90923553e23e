// What the reader has chosen. It is kept in the address, for Back, Forward and bookmarks.

// Each key but `id` and `spelling` is the id of the element that sets it.
const FINDING_FILTERS = { severity: `${WARNING}`, kind: "", book: "", chapter: "", name: "", id: "", spelling: "" };
const START = { ...FINDING_FILTERS, translation: "0", "finding-order": "probability", order: "rivals", search: "", "verse-pages": "0", "name-pages": "0" };
const CONTROLS = ["translation", "severity", "kind", "book", "chapter", "finding-order", "name", "order", "search"];

let report;
let state;
let printing = false;
// The field being typed in. A word makes one step in the history, and not one for each letter.
let typedIn = null;

const narrowsFindings = () => Object.keys(FINDING_FILTERS).some((key) => key !== "severity" && state[key]);

function go(next, field = null) {
  const address = `#${new URLSearchParams(Object.entries(next).filter(([key, value]) => `${value}` !== START[key]))}`;
  if (address !== (location.hash || "#")) history[field && field === typedIn ? "replaceState" : "pushState"](null, "", address);
  show();
  typedIn = field;
}

function goToSection(id) {
  $(id).scrollIntoView();
  $(id).focus({ preventScroll: true });
}

function goToFindings(filters) {
  go({ ...state, ...FINDING_FILTERS, "verse-pages": 0, ...filters });
  goToSection("findings");
}

function onControl({ target: { id, value, type } }) {
  if (value === state[id]) return;
  const dropped = { book: { chapter: "" }, name: { id: "", spelling: "" }, translation: START }[id];
  const pages = id === "order" || id === "search" ? "name-pages" : "verse-pages";
  go({ ...state, ...dropped, [pages]: 0, [id]: value }, type === "search" ? id : null);
}

function prepare(translation) {
  translation.unit = translation.scripture ? "verses" : "segments";
  translation.byId = new Map(translation.names.flatMap((name) => name.ids.map((id) => [id, name])));
  for (const name of translation.names) {
    name.titles = [...name.ids, name.name, name.lemma, name.rendering].filter(Boolean).map(fold);
    name.forms = name.spellings.map(({ text }) => fold(text));
    name.words = [...name.titles, ...name.forms].join("\n");
    name.rivalUses = name.spellings.reduce((sum, { uses, rival }) => sum + (rival ? uses : 0), 0);
  }
  const parts = translation.books.flatMap((book) => [book, ...book.chapters]);
  for (const each of [...translation.names, ...parts]) each.warnings = each.findings = 0;
  for (const verse of translation.verses) {
    const book = translation.books[verse.book];
    verse.findings ??= [];
    for (const { concept, severity } of verse.findings) {
      for (const each of [book, book.chapters[verse.chapter], translation.byId.get(concept)].filter(Boolean)) {
        each.findings += 1;
        each.warnings += severity <= WARNING;
      }
    }
  }
}

function showTranslation(translation) {
  report = translation;
  prepare(report);
  put("book-label", say(report.scripture ? "book" : "file"));
  put("chapter-label", say(report.scripture ? "chapter" : "segments"));
  put("book", option("", say("all")), report.books.map((book, b) => option(b, book.label)));
  showSummary();
  showHeatMap();
  showStyle();
}

function show() {
  typedIn = null;
  state = { ...START, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  const translation = translations[+state.translation] ?? translations[0];
  if (translation !== report) showTranslation(translation);
  const chapters = report.books[state.book]?.chapters ?? [];
  put("chapter", option("", say("all")), chapters.map((chapter, c) => option(c, chapter.label)));
  $("chapter").disabled = !chapters.length;
  for (const id of CONTROLS) {
    if ($(id).value !== state[id]) $(id).value = state[id];
    // A bookmark may be of an older report, with other books.
    if ($(id).selectedIndex < 0) $(id).value = state[id] = START[id];
  }
  for (const id of ["severity", "kind", "finding-order"]) $(id).disabled = Boolean(chosenSpelling());
  showVerses();
  showNames();
  showPrintedFilters();
}

// Paper has no controls to show the filters. What they do not apply to is left off it.
function showPrintedFilters() {
  const named = ["severity", "kind", "book", "chapter", "name", "search"].filter((id) => state[id] && !$(id).disabled).map((id) =>
    say("filter", { filter: $(id).previousElementSibling.textContent, value: $(id).selectedOptions?.[0].textContent ?? state[id] }));
  if (chosenSpelling()) named.push(say("filter", { filter: say("spelling"), value: state.spelling }));
  put("printed-filters", isolated(say("filters", { filters: named.join(" · ") })));
  document.body.className = narrowsFindings() ? "filtered" : state.search ? "filtered only-names" : "";
}

put("kind", option("", say("all")), codes.map((code) => option(code, texts[code] ?? code)));
put("translation", translations.map((translation, index) => option(index, translation.label)));
put("explanations", Object.entries(explanations).map(([title, text]) => [el("dt", {}, title), el("dd", {}, text)]));
$("translation").hidden = translations.length < 2;
for (const id of CONTROLS) $(id).addEventListener("input", onControl);
$("clear").addEventListener("click", () => goToFindings({}));
$("heat").addEventListener("keydown", moveInHeatMap);
// Following these links would take the filters out of the address.
for (const anchor of document.links) {
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    goToSection(anchor.hash.slice(1));
  });
}
for (const event of ["mouseover", "focusin", "scroll"]) addEventListener(event, showTip);
addEventListener("popstate", show);
addEventListener("resize", showStyle);
// Paper has no buttons to turn pages with.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    printing = event === "beforeprint";
    show();
  });
}
show();
