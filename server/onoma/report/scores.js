// The summary, the heat map and the plots.

const HEAT_FLOORS = [98, 93, 85, 75, 50, 0];
const MANY_BOOKS = 12;
const NARROW = 600;

function languageName(code) {
  try {
    return new Intl.DisplayNames(texts.locale, { type: "language" }).of(code);
  } catch {
    return code;
  }
}

function showSummary() {
  const { scores, unit } = report;
  const findings = report.verses.flatMap((verse) => verse.findings);
  const warnings = findings.filter((finding) => finding.severity <= WARNING).length;
  const tile = (label, figure, detail) =>
    el("div", {}, el("dt", {}, say(label)), el("dd", { class: "figure" }, number(figure)), el("dd", {}, note(detail)));
  put("extent", [languageName(report.language), say(`extent_${unit}`, { books: report.books.length, segments: scores.segments }),
    report.undrafted && say("extent_undrafted", { count: report.undrafted })].filter(Boolean).join(" · "));
  put("problems", report.problems.map((problem) => el("li", {}, isolated(problem))));
  $("problems").hidden = !report.problems.length;
  put("tiles",
    tile("name_score", fixed(scores.name_score, 1), say("kobe_figure", { score: fixed(scores.kobe, 1) })),
    tile("names_rendered", scores.matched, say("names_in_source", { count: scores.source_names })),
    tile("show_warnings", warnings, say("lesser_findings", { count: findings.length - warnings })),
    tile("names_with_rivals", report.names.filter(hasRivals).length, say("all_names", { count: report.names.length })));
  put("signature", report.signature);
}

const heat = (score) => (score === null ? "nameless" : `heat${HEAT_FLOORS.findIndex((floor) => score >= floor)}`);
const placeOf = (book, chapter) => `${book.label}${report.scripture ? "" : ","} ${chapter.label}`;

// Of a book or a chapter.
function standing(place, { scores, warnings }) {
  if (!scores.segments) return say("place_undrafted", { place });
  const { name_score: score, matched, source_names: names, inserted } = scores;
  return `${say(score === null ? "place_nameless" : "place_score", { place, score: fixed(score, 1) })}\n`
    + say("place_counts", { matched, names, inserted, warnings });
}

function showHeatMap() {
  const key = (style, label) => el("span", {}, el("span", { class: `cell ${style}` }), label);
  const range = (floor, step) => (floor ? `${floor}–${HEAT_FLOORS[step - 1] ?? 100}` : say("heat_under", { score: HEAT_FLOORS[step - 1] }));
  put("legend", HEAT_FLOORS.map((floor, step) => key(heat(floor), range(floor, step))),
    key("nameless", say("heat_nameless")), key("undrafted", say("heat_undrafted")), key("heat0 warned", say("heat_warned")));

  // Tab stops once in each book, and the arrow keys do the rest.
  const cell = (book, b, chapter, c) => {
    const { name_score: score, segments } = chapter.scores;
    return el("button", {
      type: "button", class: `cell ${segments ? heat(score) : "undrafted"}${chapter.warnings ? " warned" : ""}`,
      "aria-label": standing(placeOf(book, chapter), chapter), "data-tip": "", tabindex: c ? -1 : 0,
      onclick: () => goToFindings({ book: b, chapter: c, severity: HINT }),
    }, el("span", {}, chapter.label.split("–")[0]), score !== null && el("small", {}, Math.floor(score)));
  };
  $("heat").className = report.books.length > MANY_BOOKS ? "many" : "";
  put("heat", report.books.map((book, b) => el("div", { class: "row" },
    fill(link(() => goToFindings({ book: b }), el("bdi", {}, book.label)), { title: book.label }, []),
    el("span", { class: "score" }, fixed(book.scores.name_score, 1)),
    el("div", { class: "cells" }, book.chapters.map((chapter, c) => cell(book, b, chapter, c))))));
}

function moveInHeatMap(event) {
  if (!event.target.matches(".cell") || event.altKey || event.ctrlKey || event.metaKey) return;
  const cells = [...event.target.parentNode.children];
  const at = cells.indexOf(event.target);
  const row = event.target.closest(".row");
  const inRow = (other) => other?.querySelector(`.cell:nth-child(${at + 1}), .cell:last-child`);
  const next = {
    ArrowLeft: cells[at - 1], ArrowRight: cells[at + 1], Home: cells[0], End: cells.at(-1),
    ArrowUp: inRow(row.previousSibling), ArrowDown: inRow(row.nextSibling),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  for (const cell of next.parentNode.children) cell.tabIndex = cell === next ? 0 : -1;
  next.focus();
}

function showTip({ type, target }) {
  // Moving the focus may scroll the page.
  const owner = (type === "scroll" ? document.querySelector(":focus-visible") : target)?.closest?.("[data-tip]");
  const tip = $("tip");
  tip.hidden = !owner;
  if (!owner) return;
  tip.textContent = owner.getAttribute("aria-label");
  const box = owner.getBoundingClientRect();
  tip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${Math.max(8, box.top - tip.offsetHeight - 6)}px`;
}

// The figures at the grid's lines, and where a figure lies between the first and the last, from 0 to 1.
function scale(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [0.02, 0.05, 0.1, 0.2, 0.5].find((size) => most - least <= 4 * size) ?? Math.ceil((most - least) / 4);
  const low = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - low);
  return { lines: Array.from({ length: steps + 1 }, (_, n) => (low + n) * step), share: (value) => (value / step - low) / steps };
}

const dots = ({ value, source }, at) => [
  source !== null && svg("circle", { class: "ring", r: 3, ...at(source) }),
  value !== null && svg("circle", { class: "dot", r: 4, ...at(value) }),
];

function inColumns(points, { lines, share }, width) {
  const [top, bottom, left] = [8, 128, 40];
  const y = (value) => bottom - share(value) * (bottom - top);
  const band = (width - left) / points.length;
  const upright = points.every(({ short }) => short.length * 7 < band);
  const grid = lines.map((value) => [
    svg("line", { class: "grid", x1: left, x2: width, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, fixed(value, 2)),
  ]);
  const columns = points.map((point, n) => {
    const x = left + (n + 0.5) * band;
    const tip = `${point.label}: ${fixed(point.value, 3)}${point.source === null ? "" : `\n${say("source_figure", { figure: fixed(point.source, 3) })}`}`;
    const pose = upright ? { x, y: bottom + 18, "text-anchor": "middle" } : { transform: `translate(${x + 4} ${bottom + 8}) rotate(-90)`, "text-anchor": "end" };
    return [
      ...dots(point, (value) => ({ cx: x, cy: y(value) })),
      n % Math.ceil(13 / band) === 0 && svg("text", pose, point.short),
      svg("rect", { class: "column", x: x - band / 2, y: 0, width: band, height: bottom + top, "aria-label": tip, "data-tip": "" }),
    ];
  });
  return [bottom + (upright ? 26 : 14 + 7 * Math.max(...points.map(({ short }) => short.length))), grid, columns];
}

// A phone has no room for columns, and no pointer to show their figures with.
function inRows(points, { lines, share }, width) {
  const [band, top, right] = [18, 22, width - 56];
  const left = 14 + 7 * Math.max(...points.map(({ short }) => short.length));
  const x = (value) => left + share(value) * (right - left);
  const height = top + band * points.length;
  const grid = lines.map((value) => [
    svg("line", { class: "grid", x1: x(value), x2: x(value), y1: top - 4, y2: height }),
    svg("text", { x: x(value), y: 12, "text-anchor": "middle" }, fixed(value, 2)),
  ]);
  const rows = points.map((point, n) => {
    const y = top + (n + 0.5) * band;
    return [
      svg("line", { class: "grid", x1: left, x2: right, y1: y, y2: y }),
      ...dots(point, (value) => ({ cx: x(value), cy: y })),
      svg("text", { x: 0, y: y + 4 }, point.short),
      svg("text", { x: width, y: y + 4, "text-anchor": "end" }, fixed(point.value, 3)),
    ];
  });
  return [height, grid, rows];
}

function plot(field, explanation, parts, sourceField) {
  const points = parts.map(({ label, short, scores }) => ({ label, short, value: scores[field], source: scores[sourceField] ?? null }));
  const heading = (text) => [el("h3", {}, say(field)), el("p", { class: "note" }, text)];
  if (points.every(({ value }) => value === null)) return heading(say("unavailable"));
  const values = points.flatMap(({ value, source }) => [value, source]).filter((value) => value !== null);
  const width = $("plots").clientWidth || NARROW;
  const [height, ...shapes] = (width < NARROW ? inRows : inColumns)(points, scale(values), width);
  return [...heading(explanation), svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say(field) }, ...shapes)];
}

function showStyle() {
  const [first] = report.books;
  const parts = report.books.length !== 1 ? report.books
    : first.chapters.map((chapter) => ({ ...chapter, label: placeOf(first, chapter), short: chapter.label }));
  const rings = report.scores.source_density === null ? "" : say("density_rings");
  put("plots",
    plot("lexical_density", [say("density_note"), report.content_words, rings].join(" "), parts, "source_density"),
    plot("lexical_variety", say(report.scores.unspaced ? "variety_letters" : "variety_words", { count: report.variety_words }), parts),
    plot("length_variety", say("length_note"), parts));
  const columns = Object.entries({ name_score: 1, kobe: 1, source_names: 0, missing: 0, inserted: 0, lexical_density: 3, lexical_variety: 3, length_variety: 3 });
  put("figures", el("thead", {}, el("tr", {}, el("th"), columns.map(([field]) => el("th", {}, say(field))))),
    el("tbody", {}, parts.filter(({ scores }) => scores.segments).map(({ label, scores }) =>
      el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, label)),
        columns.map(([field, digits]) => el("td", { "data-label": say(field) }, fixed(scores[field], digits)))))));
}
