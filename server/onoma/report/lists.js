// The findings, the verses of a spelling, and the table of names.

const VERSES_A_PAGE = 20;
const NAMES_A_PAGE = 15;
const FORMS_SHOWN = 8;

// `id` is that of the buttons' element, and of the page's number in the state.
function showPage(items, size, id, draw) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(last, Math.max(0, parseInt(state[id], 10) || 0));
  const turn = (step, label) => {
    const onclick = () => {
      go({ ...state, [id]: page + step });
      $(id).querySelector(`[data-step="${step}"]`).focus({ preventScroll: true });
      $(id).closest("section").scrollIntoView();
    };
    return el("button", { type: "button", "data-step": step, disabled: page === (step < 0 ? 0 : last) && "", onclick }, say(label));
  };
  draw(printing ? items : items.slice(page * size, (page + 1) * size));
  put(id, last > 0 && [turn(-1, "previous"), say("page", { page: page + 1, pages: last + 1 }), turn(1, "next")]);
}

// A name that was chosen in the table. Its id tells it from a namesake.
const chosenName = () => report.byId.get(state.id);
const chosenSpelling = () => chosenName()?.spellings.find(({ text }) => text === state.spelling);
const isInPlace = ({ book, chapter }) =>
  (state.book === "" || book === +state.book) && (state.chapter === "" || chapter === +state.chapter);
// 0 if the query is the name or its rendering, 1 if it is one of its spellings, else 2.
const closeness = (name, query) => (name.titles.includes(query) ? 0 : name.forms.includes(query) ? 1 : 2);

// "Dan" means Dan, and not Daniel and Jordan too.
function nameFilter() {
  const query = fold(state.name);
  const best = query ? Math.min(2, ...report.names.map((name) => closeness(name, query))) : 2;
  const exact = chosenName() ? [chosenName()] : report.names.filter((name) => best < 2 && closeness(name, query) === best);
  if (exact.length) return ({ concept }) => exact.includes(report.byId.get(concept));
  return ({ concept, found }) => !query || fold(found ?? "").includes(query) || report.byId.get(concept)?.words.includes(query);
}

function selectFindings(severity) {
  const isNamed = nameFilter();
  const passes = (finding) => finding.severity <= severity && (!state.kind || finding.code === state.kind) && isNamed(finding);
  return report.verses.filter(isInPlace)
    .map((verse) => ({ verse, findings: verse.findings.filter(passes) }))
    .filter(({ findings }) => findings.length);
}

function listFindings() {
  const total = (items) => items.reduce((sum, { findings }) => sum + findings.length, 0);
  const shown = selectFindings(+state.severity);
  const lesser = total(selectFindings(HINT)) - total(shown);
  put("findings-title", say("findings"));
  put("found", shown.length ? say(`found_${report.unit}`, { findings: total(shown), segments: shown.length }) : say("found_nothing"),
    lesser > 0 && link(() => go({ ...state, severity: HINT }), say("show_lesser", { count: lesser })));
  const likeliest = ({ findings }) => Math.max(...findings.map((finding) => finding.probability));
  return state["finding-order"] === "probability" ? shown.sort((a, b) => likeliest(b) - likeliest(a)) : shown;
}

function listUses(name, spelling) {
  const items = new Map();
  for (const [index, ...span] of spelling.places) {
    const verse = report.verses[index];
    if (!items.has(index)) items.set(index, { verse, findings: verse.findings.filter(({ concept }) => name.ids.includes(concept)), marks: [] });
    items.get(index).marks.push({ span, severity: spelling.rival ? WARNING : HINT });
  }
  const shown = [...items.values()].filter(({ verse }) => isInPlace(verse));
  put("findings-title", isolated(say("spelling_title", { spelling: spelling.text, name: name.name })));
  put("found", say(`spelling_${report.unit}`, { segments: shown.length }), link(() => goToFindings({}), say("back_to_findings")));
  return shown;
}

function showVerses() {
  const book = report.books[state.book];
  const chapter = book?.chapters[state.chapter];
  put("place", book && isolated(standing(chapter ? placeOf(book, chapter) : book.label, chapter ?? book)));
  const shown = chosenSpelling() ? listUses(chosenName(), chosenSpelling()) : listFindings();
  showPage(shown, VERSES_A_PAGE, "verse-pages", (page) => put("verses", page.map(verseItem)));
}

// Offsets count code points.
function marked(text, marks) {
  const letters = Array.from(text);
  const parts = [];
  let at = 0;
  for (const { span: [start, end], severity, expected } of [...marks].sort((a, b) => a.span[0] - b.span[0])) {
    const from = Math.max(at, start);
    const tone = SEVERITIES[severity] ?? "";
    parts.push(letters.slice(at, from).join(""));
    if (start === end) parts.push(el("span", { class: `gap ${tone}`, "data-word": expected ?? "?", title: say("gap") }));
    else if (end > from) parts.push(el("mark", { class: tone }, letters.slice(from, end).join("")));
    at = Math.max(from, end);
  }
  return [...parts, letters.slice(at).join("")];
}

function verseItem({ verse, findings, marks = findings }) {
  const inSource = findings.filter((finding) => finding.source_span).map((finding) => ({ span: finding.source_span }));
  const lines = new Set(findings.length ? findings.map(({ line }) => line) : [verse.line]);
  return el("li", { dir: direction(verse.text) },
    el("div", { class: "ref" }, el("bdi", {}, verse.ref),
      verse.line && [...lines].map((line) => note(el("bdi", {}, say("line", { file: report.books[verse.book].label, line: `${line}` }))))),
    el("div", {},
      verse.source && el("p", { class: "source", dir: direction(verse.source), lang: "" }, marked(verse.source, inSource)),
      el("p", { class: "verse", lang: report.language }, marked(verse.text, marks)),
      findings.map(({ code, severity, message }) => el("p", { class: `finding ${SEVERITIES[severity]}`, dir: "ltr" },
        el("span", { class: "kind" }, `${texts[code] ?? code} · ${say(SEVERITIES[severity])}`), isolated(message)))));
}

const ORDERS = {
  rivals: (a, b) => b.rivalUses - a.rivalUses || b.expected - a.expected,
  warnings: (a, b) => b.warnings - a.warnings || b.findings - a.findings,
  uses: (a, b) => b.expected - a.expected,
  name: (a, b) => a.name.localeCompare(b.name, texts.locale),
};

function showNames() {
  const query = fold(state.search);
  let names = report.names.filter((name) => name.words.includes(query))
    .sort((a, b) => (query && closeness(a, query) - closeness(b, query)) || ORDERS[state.order](a, b));
  if (printing && narrowsFindings()) {
    const concepts = chosenSpelling() ? [state.id] : selectFindings(+state.severity).flatMap(({ findings }) => findings.map(({ concept }) => concept));
    const printed = new Set(concepts.map((concept) => report.byId.get(concept)));
    names = names.filter((name) => printed.has(name));
  }
  const none = el("tr", {}, el("td", { colspan: 5 }, note(say("no_name"))));
  showPage(names, NAMES_A_PAGE, "name-pages", (page) => put("name-rows", page.length ? page.map(nameRow) : none));
}

function spellingsOf(name, all) {
  const listed = name.spellings.filter(({ rival }, index) => all || rival || index < FORMS_SHOWN);
  const chip = ({ text, uses, rival }) => el("button", {
    type: "button", class: rival ? "spelling rival" : "spelling", title: rival && say("rival"), dir: direction(text), lang: report.language,
    onclick: () => goToFindings({ id: name.id, name: name.name, spelling: text }),
  }, text, el("small", {}, uses));
  const rest = name.spellings.length - listed.length;
  const box = el("div", { class: "spellings" }, listed.map(chip),
    rest > 0 && link(() => box.replaceWith(spellingsOf(name, true)), say("more_forms", { count: rest })));
  return box;
}

function nameRow(name) {
  const seeFindings = () => goToFindings({ id: name.id, name: name.name, severity: name.warnings ? WARNING : HINT });
  const kind = texts[`kind_${name.kind}`] ?? name.kind;
  return el("tr", {},
    el("td", {}, el("bdi", {}, name.name), note(isolated([name.lemma, kind].filter(Boolean).join(" · ")))),
    el("td", {}, el("strong", {}, el("bdi", { lang: report.language }, name.rendering ?? "–")), note(say(`state_${name.state}`))),
    el("td", {}, spellingsOf(name, printing)),
    el("td", { "data-label": say("rendered") }, name.expected > 0 && say("rendered_count", name)),
    el("td", {}, name.findings > 0 && link(seeFindings, say(name.warnings ? "name_warnings" : "lesser_findings", { count: name.warnings || name.findings }))));
}
