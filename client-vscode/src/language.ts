// The extension's texts in the reader's language. VS Code's own l10n.t would read the same bundles, but
// cannot follow onoma.language, which serves those whose language VS Code does not speak.
import { readFileSync } from "node:fs";
import * as path from "node:path";

export const LANGUAGES = ["es", "fr", "id", "ru"];

let current = "en";
let bundle: Record<string, string> = {};

/** `folder` is the extension's. A language without a bundle gets English. */
export function speak(locale: string, folder: string): void {
  current = LANGUAGES.find((code) => code === locale.split("-")[0]) ?? "en";
  const file = path.join(folder, "l10n", `bundle.l10n.${current}.json`);
  bundle = current === "en" ? {} : (JSON.parse(readFileSync(file, "utf8")) as typeof bundle);
}

export function language(): string {
  return current;
}

/** `text` must be one literal, by which the bundles' test finds it. */
export function t(text: string, values: Record<string, string | number> = {}): string {
  return (bundle[text] ?? text).replace(/\{(\w+)\}/g, (whole, key: string) =>
    (values[key] ?? whole).toLocaleString(current),
  );
}
