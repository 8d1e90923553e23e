// "Review Names": one page for each unsettled name. The server proposes, previews and edits.
import * as vscode from "vscode";
import { t } from "./language";
import { notify } from "./notify";
import { chooseProject } from "./projects";
import type { Agenda, Answer, Outcome, Question } from "./protocol";
import { body, page } from "./review-page";
import type { Server } from "./server";

/** What the page's script posts. */
type Message =
  | { type: "ready" | "skip" | "again" }
  | { type: "change" | "settle"; answer: Answer }
  | { type: "open"; file: string; line: number };

class Sitting {
  private agenda: Agenda | undefined;
  private question: Question | null = null;
  private answer: Answer = {};
  private outcome: Outcome | undefined;
  private passed: string[] = [];
  private turn = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly uri: string,
    private readonly panel: vscode.WebviewPanel,
  ) {
    panel.webview.onDidReceiveMessage((message: Message) => {
      this.turn = this.turn.then(() => this.handle(message));
    });
  }

  private async handle(message: Message): Promise<void> {
    try {
      await this.act(message);
    } catch (error) {
      notify("error", (error as Error).message);
      // The text may have changed under the question.
      if (message.type === "settle") await this.next().catch(() => undefined);
    }
    if (!this.agenda || message.type === "open") return;
    const html = body({ ...this.agenda, question: this.question }, this.answer, this.outcome);
    await this.panel.webview.postMessage({ html, id: this.question?.id });
  }

  private async act(message: Message): Promise<void> {
    const [uri, id] = [this.uri, this.question?.id ?? ""];
    switch (message.type) {
      case "ready":
        return this.agenda ? undefined : this.next();
      case "again":
        this.passed = [];
        return this.next();
      case "skip":
        this.passed.push(id);
        this.outcome = undefined;
        return this.next();
      case "change":
        this.question = await this.server.request("onoma/proposal", { uri, id, ...message.answer });
        this.answer = message.answer;
        return;
      case "settle":
        return this.settle(id, message.answer);
      case "open": {
        const selection = new vscode.Range(message.line - 1, 0, message.line - 1, 0);
        const options = { selection, viewColumn: vscode.ViewColumn.Beside, preview: true };
        await vscode.window.showTextDocument(vscode.Uri.parse(message.file), options);
      }
    }
  }

  private async settle(id: string, answer: Answer): Promise<void> {
    this.answer = { ...answer, ignore: false };
    const outcome = await this.server.execute("onoma.settle", { uri: this.uri, id, ...answer });
    if (!outcome.settled) return;
    for (const file of outcome.files) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(file));
      if (document.isDirty && !(await document.save()))
        notify("error", t("{file} could not be saved.", { file: document.fileName }));
    }
    this.outcome = outcome;
    this.passed.push(id);
    await this.next();
    this.panel.reveal();
  }

  private async next(): Promise<void> {
    this.agenda = await this.server.request("onoma/review", { uri: this.uri, passed: this.passed });
    this.question = this.agenda.question;
    this.answer = {};
  }
}

let open: vscode.WebviewPanel | undefined;

export async function reviewNames(server: Server, extension: vscode.Uri): Promise<void> {
  const project = await chooseProject(server);
  const media = vscode.Uri.joinPath(extension, "media");
  open?.dispose();
  const panel = (open = vscode.window.createWebviewPanel(
    "onoma.review",
    t("Review Names"),
    vscode.ViewColumn.Active,
    { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [media] },
  ));
  new Sitting(server, project.uri, panel);
  const address = panel.webview.asWebviewUri(media).toString();
  panel.webview.html = page(address, panel.webview.cspSource);
}
