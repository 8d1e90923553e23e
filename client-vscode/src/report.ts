import { mkdtemp, readFile, rm } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { t } from "./language";
import { workingFolder } from "./launch/launcher";
import { notify } from "./notify";
import { chooseProject, withProgress } from "./projects";
import type { Server } from "./server";

/** The consultant's report, shown in a tab. It reaches the project's folder only if the user saves it there. */
export class Report {
  private shown: { panel: vscode.WebviewPanel; project: vscode.Uri } | undefined;

  constructor(
    private readonly server: Server,
    private readonly context: vscode.ExtensionContext,
  ) {}

  async open(): Promise<void> {
    const project = await chooseProject(this.server);
    const html = await withProgress(t("Writing the report"), (token) => this.write(project.uri, token));
    this.shown?.panel.dispose();
    const panel = vscode.window.createWebviewPanel(
      "onoma.report",
      `Report: ${project.label}`,
      vscode.ViewColumn.Active,
      {
        enableScripts: true,
        enableFindWidget: true,
        localResourceRoots: [],
        retainContextWhenHidden: true,
      },
    );
    panel.webview.html = html;
    panel.onDidDispose(() => (this.shown = undefined));
    this.shown = { panel, project: vscode.Uri.parse(project.uri) };
  }

  async save(): Promise<void> {
    if (!this.shown) return;
    const page = Buffer.from(this.shown.panel.webview.html);
    const target = await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.joinPath(this.shown.project, "names-report.html"),
      filters: { [t("Web page")]: ["html"] },
    });
    if (!target) return;
    await vscode.workspace.fs.writeFile(target, page);
    notify(
      "information",
      t("Saved {file}. It opens in any browser, also offline.", { file: path.basename(target.fsPath) }),
    );
  }

  private async write(uri: string, token: vscode.CancellationToken): Promise<string> {
    const folder = await mkdtemp(path.join(workingFolder(this.context), "report-"));
    try {
      const file = path.join(folder, "report.html");
      await this.server.execute(
        "onoma.writeReport",
        { uri, output: vscode.Uri.file(file).toString() },
        token,
      );
      return await readFile(file, "utf8");
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
