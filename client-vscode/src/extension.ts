import * as vscode from "vscode";
import { addNote, approveAll, approveName, chooseRendering, ignoreName, takeBack } from "./decisions";
import { speak } from "./language";
import { type NameItem, showNames } from "./names-view";
import { command } from "./notify";
import { checkProject } from "./projects";
import { Report } from "./report";
import { reviewNames } from "./review";
import { Server } from "./server";
import { showStatus } from "./status";
import { startWhenNeeded } from "./triggers";

let active: Server | undefined;

/** VS Code calls this for any text, XML or YAML file, so it shows and runs nothing by itself. */
export function activate(context: vscode.ExtensionContext): void {
  const chosen = vscode.workspace.getConfiguration("onoma").get<string>("language", "editor");
  speak(chosen === "editor" ? vscode.env.language : chosen, context.extensionPath);
  const server = (active = new Server(context));
  const report = new Report(server, context);
  context.subscriptions.push(
    command("onoma.checkProject", () => checkProject(server)),
    command("onoma.openReport", () => report.open()),
    command("onoma.saveReport", () => report.save()),
    command("onoma.approveAll", () => approveAll(server)),
    command("onoma.approveName", (item: NameItem) => approveName(server, item)),
    command("onoma.chooseRendering", (item: NameItem) => chooseRendering(server, item)),
    command("onoma.ignoreName", (item: NameItem) => ignoreName(server, item)),
    command("onoma.addNote", (item: NameItem) => addNote(server, item)),
    command("onoma.takeDecisionBack", (item?: NameItem) => takeBack(server, item)),
    command("onoma.reviewNames", () => reviewNames(server, context.extensionUri)),
    command("onoma.restart", () => server.restart()),
    command("onoma.showLog", () => server.log.show()),
    showStatus(server),
    showNames(server),
    startWhenNeeded(server),
  );
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
