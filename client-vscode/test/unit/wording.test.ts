import assert from "node:assert/strict";
import { test } from "node:test";
import type { Name, Score } from "../../src/protocol";
import { literal, nameDescription, nameLabels, nameTooltip, scoreText } from "../../src/wording";

const SCORE: Score = {
  label: "RUT",
  nameScore: 99.97,
  sourceNames: 40,
  matched: 39,
  missing: 1,
  inserted: 0,
  findings: 1,
  learning: false,
};
const BOAZ: Name = {
  id: "H1162",
  name: "Boaz",
  lemma: "בֹּעַז",
  kind: "person",
  rendering: "بوعز",
  state: "sure",
  findings: 2,
  rendered: 19,
  expected: 20,
  spellings: [
    { text: "بوعز", uses: 18, rival: false },
    { text: "بعز", uses: 1, rival: true },
  ],
};

test("the status bar never rounds a fault away", () => {
  assert.equal(scoreText(SCORE), "$(tag) RUT: name score 99.9 $(warning) 1");
  assert.equal(scoreText({ ...SCORE, nameScore: 100, findings: 0 }), "$(tag) RUT: name score 100");
  assert.equal(scoreText({ ...SCORE, nameScore: 0, findings: 0 }), "$(tag) RUT: name score 0");
});

test("the status bar gives no figure where it would mislead", () => {
  assert.equal(scoreText({ ...SCORE, learning: true }), "$(sync~spin) RUT: learning names");
  assert.equal(scoreText({ ...SCORE, nameScore: null }), "$(tag) RUT: no names to check");
});

test("a right-to-left rendering is kept apart from the figures", () => {
  assert.equal(nameDescription(BOAZ), "→ \u2068بوعز\u2069 · 2 findings · sure guess");
  const named = { ...BOAZ, name: "بوعز" };
  assert.equal(nameLabels([named])(named), "\u2068بوعز\u2069");
});

test("names that are alike in English are told apart", () => {
  const names = [BOAZ, { ...BOAZ, id: "G1003", lemma: "Βοόζ" }, { ...BOAZ, id: "H7327", name: "Ruth" }];
  assert.deepEqual(names.map(nameLabels(names)), [
    `Boaz \u2068${BOAZ.lemma}\u2069`,
    "Boaz \u2068Βοόζ\u2069",
    "Ruth",
  ]);
});

test("a name's tooltip tells forms from rival spellings", () => {
  assert.deepEqual(nameTooltip(BOAZ).split("\n").slice(-2), [
    "Forms: \u2068بوعز\u2069 (18)",
    "Rival spellings: \u2068بعز\u2069 (1)",
  ]);
});

test("a project's text makes no link and no icon", () => {
  assert.equal(literal("[a](command:b) $(c) (d)"), "[a]\u200b(command:b) $\u200b(c) (d)");
});
