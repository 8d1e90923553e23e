"use strict";
// Everything from the translation reaches the page as a text node or an attribute, never as markup.

const translations = JSON.parse(document.getElementById("data").textContent);
const SEVERITIES = ["error", "warning", "information", "hint"];
const WARNING = 1;
const HINT = 3;
const KINDS = {
  "missing-name": "Missing",
  "inserted-name": "Inserted",
  "wrong-name": "Wrong name",
  "misspelled-name": "Misspelled",
  "rejected-rendering": "Rejected",
  "untranslated-name": "Untranslated",
};
const HEAT_FLOORS = [98, 93, 85, 75, 50, 0];
const VERSES_A_PAGE = 20;
const NAMES_A_PAGE = 15;
const FORMS_SHOWN = 8;
const RTL = "\\p{sc=Hebrew}\\p{sc=Arabic}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}\\p{sc=Hanifi_Rohingya}";
const RTL_LETTERS = new RegExp(`[${RTL}]`, "gu");
const RTL_PHRASE = new RegExp(`([${RTL}](?:[${RTL}\\p{M}\\p{Cf} ]*[${RTL}\\p{M}])?)`, "u");

let report;
// Set when a name is chosen in the table, whose id tells it from a namesake.
let chosenName = null;
let printing = false;

const $ = (id) => document.getElementById(id);
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const fixed = (value, digits) => (value === null ? "–" : value.toFixed(digits));
const fold = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").toLowerCase().replace(/[’ʼ]/g, "'").trim();
const hasRivals = (name) => name.spellings.some(([, , rival]) => rival);

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "onclick") node.addEventListener("click", value);
    else if (value !== null && value !== false) node.setAttribute(key, value);
  }
  for (const child of children.flat(2)) if (child || child === 0) node.append(child);
  return node;
}
const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const put = (id, ...children) => $(id).replaceChildren(fill(new DocumentFragment(), {}, children));
const link = (onclick, ...label) => el("button", { type: "button", class: "link", onclick }, label);
const note = (...text) => el("span", { class: "note" }, text);
const option = (value, label) => el("option", { value }, label);

// By most of its letters, since a verse may open with a word in another script.
const direction = (text) => (2 * (text.match(RTL_LETTERS) ?? []).length > (text.match(/\p{L}/gu) ?? []).length ? "rtl" : "ltr");
// A right-to-left word must not pull the punctuation and numbers of an English sentence around.
const isolated = (text) => text.split(RTL_PHRASE).map((part, index) => (index % 2 ? el("bdi", {}, part) : part));

function showPage(items, size, page, pagesId, draw) {
  const last = Math.ceil(items.length / size) - 1;
  const turn = (step, label) => {
    const onclick = () => {
      showPage(items, size, page + step, pagesId, draw);
      $(pagesId).querySelector(`[data-step="${step}"]`).focus({ preventScroll: true });
      $(pagesId).closest("section").scrollIntoView();
    };
    return el("button", { type: "button", "data-step": step, disabled: page === (step < 0 ? 0 : last) && "", onclick }, label);
  };
  draw(printing ? items : items.slice(page * size, (page + 1) * size));
  put(pagesId, last > 0 && [turn(-1, "Previous"), `Page ${page + 1} of ${last + 1}`, turn(1, "Next")]);
}

// The summary and the heat map

function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code;
  }
}

function showSummary() {
  const { scores, unit } = report;
  const findings = report.verses.flatMap((verse) => verse.findings);
  const warnings = findings.filter((finding) => finding.severity <= WARNING).length;
  const tile = (label, figure, detail) =>
    el("div", {}, el("dt", {}, label), el("dd", { class: "figure" }, figure.toLocaleString("en")), el("dd", {}, note(detail)));
  const extent = [languageName(report.language), count(report.books.length, report.scripture ? "book" : "file"), count(scores.segments, unit)];
  put("extent", [...extent, report.undrafted && `${report.undrafted.toLocaleString("en")} not drafted`].filter(Boolean).join(" · "));
  put("problems", report.problems.map((problem) => el("li", {}, isolated(problem))));
  $("problems").hidden = !report.problems.length;
  put("tiles",
    tile("Name score", fixed(scores.name_score, 1), `KoBE ${fixed(scores.kobe, 1)}`),
    tile("Names rendered", scores.matched, `of ${scores.source_names.toLocaleString("en")} in the source`),
    tile("Errors and warnings", warnings, `and ${count(findings.length - warnings, "lesser finding")}`),
    tile("Names with rival spellings", report.names.filter(hasRivals).length, `of ${count(report.names.length, "name")}`));
  put("signature", report.signature);
}

const heat = (score) => (score === null ? "nameless" : `heat${HEAT_FLOORS.findIndex((floor) => score >= floor)}`);
const placeOf = (book, chapter) => `${book.label}${report.scripture ? "" : ","} ${chapter.label}`;

function showHeatMap() {
  const key = (style, label) => el("span", {}, el("span", { class: `cell ${style}` }), label);
  const range = (floor, step) => (floor ? `${floor}–${HEAT_FLOORS[step - 1] ?? 100}` : `under ${HEAT_FLOORS[step - 1]}`);
  put("legend", HEAT_FLOORS.map((floor, step) => key(heat(floor), range(floor, step))),
    key("nameless", "no names in the source"), key("heat0 warned", "has a warning"));

  const warnings = new Map();
  for (const { book, chapter, findings } of report.verses) {
    const place = `${book} ${chapter}`;
    warnings.set(place, (warnings.get(place) ?? 0) + findings.filter((finding) => finding.severity <= WARNING).length);
  }
  const cell = (book, b, chapter, c) => {
    const { name_score: score, matched, source_names: names, inserted } = chapter.scores;
    const warned = warnings.get(`${b} ${c}`) ?? 0;
    const tip = `${placeOf(book, chapter)}: ${score === null ? "no names in the source" : `name score ${fixed(score, 1)}`}\n`
      + `${matched} of ${names} rendered, ${inserted} inserted, ${count(warned, "warning")}`;
    // The keyboard passes over the squares, which are too many: the Chapter filter does the same.
    const onclick = () => goToFindings({ book: b, chapter: c, severity: HINT });
    return el("button", { type: "button", class: `cell ${heat(score)}${warned ? " warned" : ""}`, "aria-label": tip, "data-tip": "", tabindex: -1, onclick });
  };
  $("heat").className = report.books.length > 12 ? "many" : "";
  put("heat", report.books.map((book, b) => el("div", { class: "row" },
    fill(link(() => goToFindings({ book: b }), el("bdi", {}, book.label)), { title: book.label }, []),
    el("span", { class: "score" }, fixed(book.scores.name_score, 1)),
    el("div", { class: "cells" }, book.chapters.map((chapter, c) => cell(book, b, chapter, c))))));
}

function showTip({ target }) {
  const owner = target.closest?.("[data-tip]");
  const tip = $("tip");
  tip.hidden = !owner;
  if (!owner) return;
  tip.textContent = owner.getAttribute("aria-label");
  const box = owner.getBoundingClientRect();
  tip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${Math.max(8, box.top - tip.offsetHeight - 6)}px`;
}

// Findings

function setFilters({ severity = WARNING, book = "", chapter = "", name = null }) {
  $("severity").value = severity;
  $("kind").value = "";
  $("book").value = book;
  listChapters();
  $("chapter").value = chapter;
  $("name").value = name?.name ?? "";
  chosenName = name;
  showFindings();
}

function goToFindings(filters) {
  setFilters(filters);
  $("findings").scrollIntoView();
  $("severity").focus({ preventScroll: true });
}

function listChapters() {
  const chapters = report.books[$("book").value]?.chapters ?? [];
  put("chapter", option("", "All"), chapters.map((chapter, c) => option(c, chapter.label)));
  $("chapter").disabled = !chapters.length;
}

function showFindings() {
  const [severity, kind, book, chapter] = ["severity", "kind", "book", "chapter"].map((id) => $(id).value);
  const query = fold($("name").value);
  const isNamed = (finding) => chosenName ? chosenName.ids.includes(finding.concept)
    : !query || fold(finding.found ?? "").includes(query) || report.byId.get(finding.concept)?.words.includes(query);
  const select = (most) => report.verses
    .filter((verse) => (book === "" || verse.book === +book) && (chapter === "" || verse.chapter === +chapter))
    .map((verse) => [verse, verse.findings.filter((f) => f.severity <= most && (!kind || f.code === kind) && isNamed(f))])
    .filter(([, findings]) => findings.length);
  const total = (verses) => verses.reduce((sum, [, findings]) => sum + findings.length, 0);
  const shown = select(+severity);
  const lesser = total(select(HINT)) - total(shown);
  const showLesser = () => { $("severity").value = HINT; showFindings(); };
  put("found", shown.length ? `${count(total(shown), "finding")} in ${count(shown.length, report.unit)}. ` : "Nothing to show. ",
    lesser > 0 && link(showLesser, `Show ${count(lesser, "lesser finding")} too`));
  const likeliest = ([, findings]) => Math.max(...findings.map((finding) => finding.probability));
  if ($("finding-order").value === "probability") shown.sort((a, b) => likeliest(b) - likeliest(a));
  showPage(shown, VERSES_A_PAGE, 0, "verse-pages", (page) => put("verses", page.map(verseItem)));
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
    if (start === end) parts.push(el("span", { class: `gap ${tone}`, "data-word": expected ?? "?", title: "The name may belong here" }));
    else if (end > from) parts.push(el("mark", { class: tone }, letters.slice(from, end).join("")));
    at = Math.max(from, end);
  }
  return [...parts, letters.slice(at).join("")];
}

function verseItem([verse, findings]) {
  const inSource = findings.filter((finding) => finding.source_span).map((finding) => ({ span: finding.source_span }));
  return el("li", { dir: direction(verse.text) },
    el("div", { class: "ref" }, el("bdi", {}, verse.ref), !report.scripture && note(el("bdi", {}, report.books[verse.book].label))),
    el("div", {},
      verse.source && el("p", { class: "source", dir: direction(verse.source), lang: "" }, marked(verse.source, inSource)),
      el("p", { class: "verse", lang: report.language }, marked(verse.text, findings)),
      findings.map(({ code, severity, message }) => el("p", { class: `finding ${SEVERITIES[severity]}`, dir: "ltr" },
        el("span", { class: "kind" }, `${KINDS[code]} · ${SEVERITIES[severity]}`), isolated(message)))));
}

// Names

const ORDERS = {
  rivals: (a, b) => b.rivalUses - a.rivalUses || b.expected - a.expected,
  warnings: (a, b) => b.warnings - a.warnings || b.findings - a.findings,
  uses: (a, b) => b.expected - a.expected,
  name: (a, b) => a.name.localeCompare(b.name, "en"),
};

function showNames() {
  const query = fold($("search").value);
  const names = report.names.filter((name) => name.words.includes(query)).sort(ORDERS[$("order").value]);
  const none = el("tr", {}, el("td", { colspan: 5 }, note("No name matches.")));
  showPage(names, NAMES_A_PAGE, 0, "name-pages", (page) => put("name-rows", page.length ? page.map(nameRow) : none));
}

function spellingsOf(name, all) {
  const ordered = name.spellings.filter(([, , rival], index) => all || rival || index < FORMS_SHOWN);
  const chip = ([text, uses, rival]) =>
    el("span", { class: rival ? "spelling rival" : "spelling", dir: direction(text), lang: report.language }, text, el("small", {}, uses));
  const rest = name.spellings.length - ordered.length;
  const box = el("div", { class: "spellings" }, ordered.map(chip),
    rest > 0 && link(() => box.replaceWith(spellingsOf(name, true)), `${rest} more`));
  return box;
}

function nameRow(name) {
  const seeFindings = () => goToFindings({ name, severity: name.warnings ? WARNING : HINT });
  return el("tr", {},
    el("td", {}, el("bdi", {}, name.name), note(isolated([name.lemma, name.kind].filter(Boolean).join(" · ")))),
    el("td", {}, el("strong", {}, el("bdi", { lang: report.language }, name.rendering ?? "–")), note(name.state)),
    el("td", {}, spellingsOf(name, printing)),
    el("td", {}, name.expected > 0 && `${name.rendered.toLocaleString("en")} of ${count(name.expected, report.unit)}`),
    el("td", {}, name.findings > 0 && link(seeFindings, name.warnings ? count(name.warnings, "warning") : `${name.findings} lesser`)));
}

// Style

function plot(title, explanation, points, field, sourceField) {
  const values = points.flatMap(({ scores }) => [scores[field], scores[sourceField]]).filter((value) => typeof value === "number");
  if (points.every(({ scores }) => scores[field] === null)) {
    const why = report.scores.unspaced ? "Not available: this script puts no spaces between words." : "Not available for this text.";
    return [el("h3", {}, title), el("p", { class: "note" }, why)];
  }
  const [width, top, bottom, left] = [1160, 8, 128, 40];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [0.02, 0.05, 0.1, 0.2, 0.5].find((size) => most - least <= 4 * size) ?? Math.ceil((most - least) / 4);
  const low = Math.floor(least / step);
  const high = Math.max(low + 1, Math.ceil(most / step));
  const y = (value) => bottom - ((value / step - low) / (high - low)) * (bottom - top);
  const band = (width - left) / points.length;
  const grid = Array.from({ length: high - low + 1 }, (_, n) => (low + n) * step).map((value) => [
    svg("line", { class: "grid", x1: left, x2: width, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, value.toFixed(2)),
  ]);
  const upright = points.every(({ short }) => short.length * 7 < band);
  const columns = points.map(({ label, short, scores }, n) => {
    const x = left + (n + 0.5) * band;
    const source = scores[sourceField] ?? null;
    const tip = `${label}: ${fixed(scores[field], 3)}${source === null ? "" : `\nHebrew or Greek: ${fixed(source, 3)}`}`;
    const pose = upright ? { x, y: bottom + 18, "text-anchor": "middle" } : { transform: `translate(${x + 4} ${bottom + 8}) rotate(-90)`, "text-anchor": "end" };
    return [
      source !== null && svg("circle", { class: "ring", cx: x, cy: y(source), r: 3 }),
      scores[field] !== null && svg("circle", { class: "dot", cx: x, cy: y(scores[field]), r: 4 }),
      n % Math.ceil(13 / band) === 0 && svg("text", pose, short),
      svg("rect", { class: "column", x: x - band / 2, y: 0, width: band, height: bottom + top, "aria-label": tip, "data-tip": "" }),
    ];
  });
  const height = bottom + (upright ? 26 : 14 + 7 * Math.max(...points.map(({ short }) => short.length)));
  return [el("h3", {}, title), el("p", { class: "note" }, explanation),
    el("div", { class: "scroll" }, svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, grid, columns))];
}

function showStyle() {
  const [first] = report.books;
  const points = report.books.length !== 1 ? report.books
    : first.chapters.map((chapter) => ({ ...chapter, label: placeOf(first, chapter), short: chapter.label }));
  const units = report.scores.unspaced ? "letters" : "words";
  const rings = report.scores.source_density === null ? "" : " Rings show the Hebrew or Greek, by its morphology.";
  put("plots",
    plot("Lexical density", `The share of content words. ${report.content_words}${rings}`, points, "lexical_density", "source_density"),
    plot("Lexical variety", `The share of distinct ${units} in stretches of ${report.variety_words} ${units}.`, points, "lexical_variety"),
    plot("Length variety", `How far each ${report.unit}'s length is from its source's, as a share of that length.`, points, "length_variety"));
  const columns = { "Name score": ["name_score", 1], KoBE: ["kobe", 1], "Source names": ["source_names", 0], Missing: ["missing", 0],
    Inserted: ["inserted", 0], Density: ["lexical_density", 3], Variety: ["lexical_variety", 3], "Length variety": ["length_variety", 3] };
  put("figures", el("thead", {}, el("tr", {}, el("th"), Object.keys(columns).map((heading) => el("th", {}, heading)))),
    el("tbody", {}, points.map(({ label, scores }) => el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, label)),
      Object.values(columns).map(([field, digits]) => el("td", {}, fixed(scores[field], digits)))))));
}

function show(translation) {
  report = translation;
  report.byId = new Map(report.names.flatMap((name) => name.ids.map((id) => [id, name])));
  for (const name of report.names) {
    name.words = fold([...name.ids, name.name, name.lemma, name.rendering, ...name.spellings.map(([text]) => text)].join("\n"));
    name.rivalUses = name.spellings.reduce((sum, [, uses, rival]) => sum + (rival ? uses : 0), 0);
    name.warnings = name.findings = 0;
  }
  for (const { concept, severity } of report.verses.flatMap((verse) => verse.findings)) {
    const name = report.byId.get(concept);
    if (name) Object.assign(name, { findings: name.findings + 1, warnings: name.warnings + (severity <= WARNING) });
  }
  put("book-label", report.scripture ? "Book" : "File");
  put("chapter-label", report.scripture ? "Chapter" : "Segments");
  put("book", option("", "All"), report.books.map((book, b) => option(b, book.label)));
  showSummary();
  showHeatMap();
  setFilters({});
  showNames();
  showStyle();
}

put("kind", option("", "All"), Object.entries(KINDS).map(([code, label]) => option(code, label)));
put("translation", translations.map((translation, index) => option(index, translation.label)));
$("translation").hidden = translations.length < 2;
$("translation").addEventListener("change", () => show(translations[$("translation").value]));
$("book").addEventListener("change", listChapters);
$("name").addEventListener("input", () => { chosenName = null; showFindings(); });
for (const id of ["severity", "kind", "book", "chapter", "finding-order"]) $(id).addEventListener("change", showFindings);
$("clear").addEventListener("click", () => setFilters({}));
$("search").addEventListener("input", showNames);
$("order").addEventListener("change", showNames);
for (const event of ["mouseover", "focusin", "scroll"]) addEventListener(event, showTip);
// Paper has no buttons to turn pages with.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => { printing = event === "beforeprint"; showFindings(); showNames(); });
}
show(translations[0]);
