"use strict";
// Everything from the translation reaches the page as a text node or an attribute, never as markup.

const { texts, codes, explanations, translations } = JSON.parse(document.getElementById("data").textContent);
const SEVERITIES = ["error", "warning", "information", "hint"];
const WARNING = 1;
const HINT = 3;
const RTL = "\\p{sc=Hebrew}\\p{sc=Arabic}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}\\p{sc=Hanifi_Rohingya}";
const RTL_LETTERS = new RegExp(`[${RTL}]`, "gu");
const RTL_PHRASE = new RegExp(`([${RTL}](?:[${RTL}\\p{M}\\p{Cf} ]*[${RTL}\\p{M}])?)`, "u");

const $ = (id) => document.getElementById(id);
const number = (value) => (typeof value === "number" ? value.toLocaleString(texts.locale) : value);
const fixed = (value, digits) =>
  (value === null ? "–" : value.toLocaleString(texts.locale, { minimumFractionDigits: digits, maximumFractionDigits: digits }));
const say = (key, values = {}) => texts[key].replace(/\{(\w+)\}/g, (_, name) => number(values[name]));
// As people type: without marks or tatweel, and with an ordinary alef for alef wasla.
const fold = (text) => text.normalize("NFKD").replace(/[’ʼ]/g, "'").replace(/[\p{M}\p{Cf}\u0640]/gu, "")
  .replaceAll("\u0671", "\u0627").toLowerCase().replaceAll("ς", "σ").trim();
const hasRivals = (name) => name.spellings.some(({ rival }) => rival);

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
