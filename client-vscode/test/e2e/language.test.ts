// The packaged extension and its server, in Spanish.
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { copyOfExample, Editor } from "./editor";

test("onoma.language gives the status bar, the hover and the review in Spanish", async (context) => {
  const folder = copyOfExample("ruth");
  const editor = await Editor.start({ settings: { "onoma.language": "es" } });
  context.after(() => editor.close());
  await editor.openFolder(folder);
  await editor.openFile("08RUT.usfm");
  await editor.page.getByText(/RUT: puntuación de nombres \d+,\d/).waitFor();
  await editor.goTo("Baoz", readFileSync(path.join(folder, "08RUT.usfm"), "utf8"));
  await editor.hover(/«Baoz» parece un error al escribir/);
  await editor.command("Onoma: Review Names");
  const page = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await page.getByRole("button", { name: "Ver los cambios y guardar" }).waitFor();
});
