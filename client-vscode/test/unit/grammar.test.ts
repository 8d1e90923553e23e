import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { EXTENSION } from "../scratch";

const file = path.join(EXTENSION, "syntaxes/usfm.tmLanguage.json");
const grammar = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(file, "utf8"), file)),
}).loadGrammar("text.usfm");

/** The text with each coloured stretch bracketed after the first word of its scope. */
async function coloured(text: string): Promise<string> {
  const tokenizer = await grammar;
  assert.ok(tokenizer);
  let state = INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = tokenizer.tokenizeLine(line, state);
    state = ruleStack;
    const parts = tokens.map(({ startIndex, endIndex, scopes }) => {
      const part = line.slice(startIndex, endIndex);
      const kind = scopes.slice(1).at(-1)?.split(".")[0];
      return kind && part.trim() ? `${kind}[${part}]` : part;
    });
    return parts.join("").replaceAll("]comment[", "");
  });
  return lines.join("\n");
}

const CASES: Record<string, [string, string]> = {
  "a verse bridge": ["\\v 1-2a Text", "keyword[\\v] constant[1-2a] Text"],
  "a heading ends with its line": ["\\s1 Naomi\nText", "keyword[\\s1]markup[ Naomi]\nText"],
  "markers that only begin like a heading's": ["\\sc Ruth\\sc*", "keyword[\\sc] Ruthkeyword[\\sc*]"],
  "a note": ["A\\f + \\ft Note\\f* B", "Acomment[\\f + \\ft Note\\f*] B"],
  "a note left open": ["\\f + Half\n\\v 2 Text", "comment[\\f + Half]\nkeyword[\\v] constant[2] Text"],
  attributes: ['\\+w Ruth|lemma="a"\\+w*', 'keyword[\\+w] Ruthcomment[|lemma="a"]keyword[\\+w*]'],
  "a milestone": ['\\qt-s |who="Ruth"\\*', 'keyword[\\qt-s] comment[|who="Ruth"]keyword[\\*]'],
  "a bar that ends a sentence": ["रूत गई | \\p", "रूत गई | keyword[\\p]"],
};

for (const [name, [text, expected]] of Object.entries(CASES)) {
  test(`USFM colours: ${name}`, async () => assert.equal(await coloured(text), expected));
}
