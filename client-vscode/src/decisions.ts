// Decisions made in the Names view. The server writes them into the names table.
import * as vscode from "vscode";
import { t } from "./language";
import type { NameItem } from "./names-view";
import { notify } from "./notify";
import { chooseProject } from "./projects";
import type { Server } from "./server";
import { isolated, literal, nameDescription, nameLabels } from "./wording";

export async function approveName(server: Server, { project, name }: NameItem): Promise<void> {
  await server.execute("onoma.approveGuesses", { uri: project.uri, ids: [name.id] });
}

export async function approveAll(server: Server): Promise<void> {
  const project = await chooseProject(server);
  const ids = project.names.filter(({ state }) => state === "sure").map(({ id }) => id);
  if (!ids.length) {
    notify(
      "information",
      project.learning ? t("Onoma is still learning the names.") : t("No sure guess is left to approve."),
    );
    return;
  }
  const question = t("Approve the sure guesses ({count})?", { count: ids.length });
  const detail = t(
    "Each becomes the chosen rendering in the project's names table. The translation is not changed.",
  );
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, t("Approve")))) return;
  const { approved } = await server.execute("onoma.approveGuesses", { uri: project.uri, ids });
  notify("information", t("Renderings approved: {count}.", { count: approved }));
}

async function askRendering({ name }: NameItem): Promise<string | undefined> {
  const title = t("Rendering of {name}", { name: name.name });
  if (name.spellings.length) {
    const spellings = name.spellings.map(({ text, uses, rival }) => ({
      label: isolated(literal(text)),
      description: t("Uses: {count}", { count: uses }) + (rival ? ` · ${t("rival spelling")}` : ""),
      text,
    }));
    const other = { label: `$(edit) ${t("Another spelling…")}`, alwaysShow: true, text: undefined };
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

export async function addNote(server: Server, { project, name }: NameItem): Promise<void> {
  const target = { uri: project.uri, id: name.id };
  const note = (await server.request("onoma/decisions", target)).find(({ action }) => action === "note");
  const title = t("Why did the team decide so on {name}?", { name: name.name });
  const value = (await vscode.window.showInputBox({ title, value: note?.value ?? "" }))?.trim();
  if (value) await server.execute("onoma.decide", { ...target, action: "note", value });
  else if (value === "" && note) await server.execute("onoma.takeBack", { ...target, ...note });
}

async function askName(server: Server): Promise<Pick<NameItem, "project" | "name"> | undefined> {
  const project = await chooseProject(server);
  const label = nameLabels(project.names);
  const items = project.names.map((name) => ({
    label: literal(label(name)),
    description: literal(nameDescription(name)),
    project,
    name,
  }));
  return vscode.window.showQuickPick(items, {
    title: t("Which name?"),
    matchOnDescription: true,
  });
}

export async function takeBack(server: Server, item?: NameItem): Promise<void> {
  const chosen = item ?? (await askName(server));
  if (!chosen) return;
  const target = { uri: chosen.project.uri, id: chosen.name.id };
  const decisions = await server.request("onoma/decisions", target);
  if (!decisions.length) {
    notify("information", t("Nothing is decided on {name}.", { name: chosen.name.name }));
    return;
  }
  const items = decisions.map((made) => ({ label: literal(made.title), made }));
  const picked = await vscode.window.showQuickPick(items, { title: t("Take a decision back") });
  if (picked) await server.execute("onoma.takeBack", { ...target, ...picked.made });
}
