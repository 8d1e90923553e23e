// Commands on a whole project.
import * as vscode from "vscode";
import { t } from "./language";
import { notify } from "./notify";
import type { Project } from "./protocol";
import type { Server } from "./server";
import { findingCount, literal } from "./wording";

/** The only project, else the one that the user picks. */
export async function chooseProject(server: Server): Promise<Project> {
  const { projects } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: t("Reading the translation") },
    () => server.request("onoma/names", {}),
  );
  const [first] = projects;
  if (!first) throw new Error(t("Open a file of the translation first."));
  if (projects.length === 1) return first;
  const items = projects.map((project) => ({ label: literal(project.label), project }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: t("Which translation?") });
  if (!picked) throw new vscode.CancellationError();
  return picked.project;
}

export function withProgress<T>(
  title: string,
  task: (token: vscode.CancellationToken) => Promise<T>,
): Thenable<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (_, token) => task(token));
}

export async function checkProject(server: Server): Promise<void> {
  const { files, findings } = await withProgress(t("Checking the names of every file"), (token) =>
    server.execute("onoma.checkFiles", {}, token),
  );
  if (!files) throw new Error(t("Open a file of the translation first."));
  const counts = { files, findings: findingCount(findings) };
  notify(
    "information",
    files === 1
      ? t("Onoma checked 1 file: {findings} to look at.", counts)
      : t("Onoma checked {files} files: {findings} to look at.", counts),
  );
  if (findings) await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
}
