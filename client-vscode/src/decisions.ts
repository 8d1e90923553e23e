// Decisions made in the Names view. The server writes them into the names table.
import * as vscode from "vscode";
import type { NameItem } from "./names-view";
import { notify } from "./notify";
import { chooseProject } from "./projects";
import type { Server } from "./server";
import { count, isolated, literal } from "./wording";

export async function approveName(server: Server, { project, name }: NameItem): Promise<void> {
  await server.execute("onoma.approveGuesses", { uri: project.uri, ids: [name.id] });
}

export async function approveAll(server: Server): Promise<void> {
  const project = await chooseProject(server);
  const ids = project.names.filter(({ state }) => state === "sure").map(({ id }) => id);
  if (!ids.length) {
    notify(
      "information",
      project.learning ? "Onoma is still learning the names." : "No sure guess is left to approve.",
    );
    return;
  }
  const question = `Approve ${count(ids.length, "sure guess", "sure guesses")}?`;
  const detail =
    "Each becomes the chosen rendering in the project's names table. The translation is not changed.";
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, "Approve"))) return;
  const { approved } = await server.execute("onoma.approveGuesses", { uri: project.uri, ids });
  notify("information", `Approved ${count(approved, "rendering")}.`);
}

async function askRendering({ name }: NameItem): Promise<string | undefined> {
  const title = `Rendering of ${name.name}`;
  if (name.spellings.length) {
    const spellings = name.spellings.map(({ text, uses, rival }) => ({
      label: isolated(literal(text)),
      description: `${count(uses, "use")}${rival ? " · rival spelling" : ""}`,
      text,
    }));
    const other = { label: "$(edit) Another spelling…", alwaysShow: true, text: undefined };
    const picked = await vscode.window.showQuickPick([...spellings, other], { title });
    if (picked !== other) return picked?.text;
  }
  return vscode.window.showInputBox({ title, value: name.rendering ?? "" });
}

export async function chooseRendering(server: Server, item: NameItem): Promise<void> {
  const value = (await askRendering(item))?.trim();
  if (value)
    await server.execute("onoma.decide", {
      uri: item.project.uri,
      id: item.name.id,
      action: "choose",
      value,
    });
}

export async function ignoreName(server: Server, { project, name }: NameItem): Promise<void> {
  await server.execute("onoma.decide", { uri: project.uri, id: name.id, action: "ignore" });
}
