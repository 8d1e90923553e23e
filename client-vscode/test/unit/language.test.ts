import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { LANGUAGES, speak, t } from "../../src/language";

const read = (file: string) => readFileSync(file, "utf8");
const texts = (file: string) => JSON.parse(read(file)) as Record<string, string>;
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? "");
const distinct = (items: string[]) => [...new Set(items)].sort();
const placeholders = (text = "") => distinct(all(text, /(\{\w+\}|command:[\w.]+|`.+?`)/g));

const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) =>
  file.endsWith(".ts"),
);
const inCode = distinct(sources.flatMap((file) => all(read(`src/${file}`), /\bt\(\s*"([^"]+)"/g)));

test("the English catalogues hold the texts of the code and of the manifest", () => {
  assert.deepEqual(Object.keys(texts("l10n/bundle.l10n.json")).sort(), inCode);
  assert.deepEqual(
    Object.keys(texts("package.nls.json")).sort(),
    distinct(all(read("package.json"), /"%(.+)%"/g)),
  );
});

for (const stem of ["l10n/bundle.l10n", "package.nls"]) {
  for (const code of LANGUAGES) {
    test(`${stem}.${code}.json is complete, and keeps its placeholders`, () => {
      const [english, translated] = [texts(`${stem}.json`), texts(`${stem}.${code}.json`)];
      assert.deepEqual(Object.keys(translated), Object.keys(english));
      for (const [key, text] of Object.entries(translated)) {
        assert.ok(text, key);
        assert.deepEqual(placeholders(text), placeholders(english[key]), key);
      }
    });
  }
}

test("a region's language is spoken, an unknown one gets English, and a value is never filled in again", () => {
  speak("es-419", ".");
  assert.equal(t("Rendering of {name}", { name: "{name}$&" }), "Equivalente de {name}$&");
  speak("pt-br", ".");
  assert.equal(t("{count} findings", { count: 1200 }), "1,200 findings");
});
