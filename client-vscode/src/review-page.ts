// The review's page. Whatever comes from a project's files is escaped.
import { language, t } from "./language";
import type { Agenda, Answer, Mark, Outcome, Question, Sample, Spelling } from "./protocol";
import { kindName } from "./wording";

const MARKS: Partial<Record<Spelling["fate"], Mark>> = {
  form: "right",
  accepted: "right",
  corrected: "correct",
  left: "correct",
  "other-word": "other",
};

const text = (raw: string) => raw.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
const line = (raw: string) => `<p>${text(raw)}</p>`;
const button = (id: string, title: string) => `<button id="${id}" type="button">${text(title)}</button>`;

export function page(media: string, source: string): string {
  return `<!doctype html><html lang="${language()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${source}; script-src ${source}">
<link rel="stylesheet" href="${media}/review.css"><script defer src="${media}/review.js"></script></head>
<body><main>${line(t("Reading the translation…"))}</main></body></html>`;
}

export function body(agenda: Agenda, answer: Answer, outcome: Outcome | undefined): string {
  const { left, books, question } = agenda;
  const settled = books.filter(({ questions }) => !questions).map(({ label }) => label);
  const counts = { left, settled: settled.length, books: books.length };
  const progress = t("Names left to review: {left}. Books settled: {settled} of {books}.", counts);
  const list = settled.length ? t("These are settled: {books}.", { books: settled.join(", ") }) : "";
  return `<header role="status"><p>${text(progress)} ${text(list)}</p>${outcome ? done(outcome) : ""}</header>
${question ? asking(question, answer) : ending(agenda)}`;
}

function done({ corrected, left }: Outcome): string {
  const saved = line(t("Saved. Places corrected: {count}.", { count: corrected }));
  if (!left.length) return saved;
  const summary = t("Places left for you to look at: {count}.", { count: left.length });
  const rows = left.map(({ ref, message }) => `<li><b>${text(ref)}</b> ${text(message)}</li>`);
  return `${saved}<details open><summary>${text(summary)}</summary><ul>${rows.join("")}</ul></details>`;
}

function ending({ left, books }: Agenda): string {
  const count = books.reduce((sum, { findings }) => sum + findings, 0);
  const title = left ? t("You have been through every name.") : t("Every name is settled.");
  const rest = t("Warnings on single verses, which “Onoma: Check Whole Project” lists: {count}.", {
    count,
  });
  return `<h1>${text(title)}</h1>${count ? line(rest) : ""}
${left ? button("again", t("Review the names that are left")) : ""}`;
}

function asking(question: Question, answer: Answer): string {
  const { name, lemma, kind, id, who, rendering, spellings } = question;
  const facts = [lemma === name ? "" : lemma, kindName(kind), id]
    .filter(Boolean)
    .map((fact) => `<bdi>${text(fact)}</bdi>`);
  const headings = [t("Rendering"), t("Uses"), t("What to do"), t("Examples")];
  const typed = spellings.some((each) => each.text === rendering) ? "" : (rendering ?? "");
  return `<h1><bdi>${text(name)}</bdi> <small>${facts.join(" · ")}</small></h1>${who.map(line).join("")}
<table><thead><tr>${headings.map((heading) => `<th>${text(heading)}</th>`).join("")}</tr></thead>
<tbody>${spellings.map((each, index) => row(each, index, rendering)).join("")}</tbody></table>
${habit(question, answer)}
<label>${text(t("Another rendering"))} <input id="typed" dir="auto" value="${text(typed)}"></label>
<label>${text(t("Note, with the reason"))}
<input id="note" dir="auto" value="${text(answer.note ?? question.note ?? "")}"></label>
<footer>${button("settle", t("Preview and save"))} ${button("skip", t("Skip"))}
${button("ignore", t("Stop checking this name"))}</footer>`;
}

function row(spelling: Spelling, index: number, rendering: string | null): string {
  const [word, mark] = [text(spelling.text), rendering ? MARKS[spelling.fate] : undefined];
  const titles = {
    correct: t("Correct it"),
    right: t("Also right"),
    other: t("Another word"),
  };
  const options = Object.entries(titles).map(
    ([value, title]) =>
      `<option value="${value}"${value === mark ? " selected" : ""}>${text(title)}</option>`,
  );
  const label = text(t("What to do with {word}", { word: spelling.text }));
  const select = `<select id="mark${index}" data-word="${word}" aria-label="${label}">${options.join("")}</select>`;
  const checked = spelling.fate === "rendering" ? " checked" : "";
  return `<tr class="${spelling.fate}">
<th><label><input type="radio" name="rendering" id="pick${index}" value="${word}"${checked}> <bdi>${word}</bdi></label></th>
<td>${spelling.uses}</td><td>${mark ? select : ""}${rendering ? line(spelling.message) : ""}</td>
<td>${quoted(spelling.samples)}</td></tr>`;
}

function habit({ habit }: Question, { strict }: Answer): string {
  if (!habit) return "";
  const choice = (value: boolean, title: string) =>
    `<label><input type="radio" name="strict" id="strict-${value}"${value === Boolean(strict) ? " checked" : ""}>
${text(title)}</label>`;
  return `<fieldset><legend>${text(habit.message)}</legend>${quoted(habit.samples)}
${choice(false, t("Keep this habit"))}${choice(true, t("Report every place"))}</fieldset>`;
}

function quoted(samples: Sample[]): string {
  const quote = ({ ref, file, line, before, word, after }: Sample) =>
    `<p><a href="#" data-file="${text(file)}" data-line="${line}">${text(ref)}</a>
<bdi>${text(before)}<mark>${text(word)}</mark>${text(after)}</bdi></p>`;
  return samples.map(quote).join("");
}
