// Runs in the review's page: posts what the user does, and shows what the extension sends back.
/* global acquireVsCodeApi, document, window */
const editor = acquireVsCodeApi();
const main = document.querySelector("main");
const field = (id) => document.getElementById(id);
let shown;
let marks = new Map();

function answer() {
  const picked = document.querySelector("[name=rendering]:checked");
  return {
    rendering: field("typed").value.trim() || picked?.value,
    marks: Object.fromEntries(marks),
    note: field("note").value,
    strict: Boolean(field("strict-true")?.checked),
  };
}

main.addEventListener("change", ({ target }) => {
  if (target.id === "note") return;
  if (target.name === "rendering") field("typed").value = "";
  if (target.dataset.word) marks.set(target.dataset.word, target.value);
  editor.postMessage({ type: "change", answer: answer() });
});

main.addEventListener("click", ({ target }) => {
  const { file, line } = target.dataset;
  if (file) editor.postMessage({ type: "open", file, line: Number(line) });
  if (target.tagName !== "BUTTON") return;
  const settles = target.id === "settle" || target.id === "ignore";
  const ignore = target.id === "ignore";
  editor.postMessage(settles ? { type: "settle", answer: { ...answer(), ignore } } : { type: target.id });
  // A second click must not answer the next question unseen.
  main.inert = true;
});

window.addEventListener("message", ({ data }) => {
  const [isSame, focused, note] = [data.id === shown, document.activeElement?.id, field("note")?.value];
  if (!isSame) marks = new Map();
  shown = data.id;
  main.innerHTML = data.html;
  main.inert = false;
  if (isSame && note !== undefined && field("note")) field("note").value = note;
  field((isSame && focused) || "settle")?.focus({ preventScroll: true });
  if (!isSame) window.scrollTo(0, 0);
});

editor.postMessage({ type: "ready" });
