import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  type Executable,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  State,
} from "vscode-languageclient/node";
import { language, t } from "./language";
import { locateServer } from "./launch/launcher";
import { SetupError } from "./launch/programs";
import { PROJECT_FILES, SCRIPTURE_FILES } from "./formats";
import { notify } from "./notify";
import type { Commands, Refresh, Requests } from "./protocol";
import { OWN_FILES } from "./translations";

/** The server is idle until a translation is opened. */
export type ServerState = "idle" | "starting" | "running" | "stopped";

const inAnyCase = (text: string) => text.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

const DOCUMENTS = [
  { scheme: "file", language: "usfm" },
  { scheme: "untitled" },
  // Line-aligned files are often named after their language, as in draft.de.
  { scheme: "file", language: "plaintext" },
  ...[...SCRIPTURE_FILES, ...PROJECT_FILES].map((end) => ({
    scheme: "file",
    pattern: `**/*.${inAnyCase(end)}`,
  })),
  { scheme: "file", pattern: OWN_FILES },
];

class OnomaClient extends LanguageClient {
  protected override getLocale(): string {
    return language();
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { onoma: true, onomaTickedPreview: true };
  }
}

/** The language server's life, and typed access to it. */
export class Server {
  state: ServerState = "idle";
  private readonly refreshed = new vscode.EventEmitter<Refresh>();
  /** Fires when the state changes too, since every answer is then out of date. */
  readonly onRefresh = this.refreshed.event;
  private client: LanguageClient | undefined;
  private restarts = Promise.resolve();
  private channel: vscode.LogOutputChannel | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get log(): vscode.LogOutputChannel {
    return (this.channel ??= vscode.window.createOutputChannel("Onoma", { log: true }));
  }

  /** Starts the server afresh. Restarts wait for each other, so there is never more than one process. */
  restart(mayInstall = false): Promise<void> {
    if (this.state === "idle") this.enter("starting");
    this.restarts = this.restarts.then(() =>
      this.launch(mayInstall).catch((error: unknown) => this.fail(error, mayInstall)),
    );
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that does not answer in time is killed, which is all that is wanted here.
    await client?.dispose().catch(() => undefined);
  }

  async request<M extends keyof Requests>(
    method: M,
    params: Requests[M]["params"],
  ): Promise<Requests[M]["result"]> {
    return this.running().sendRequest(method, params);
  }

  async execute<C extends keyof Commands>(
    command: C,
    params: Commands[C]["params"],
    token?: vscode.CancellationToken,
  ): Promise<Commands[C]["result"]> {
    await this.restarts;
    try {
      const request = { command, arguments: [params] };
      return (await this.running().sendRequest(
        ExecuteCommandRequest.type,
        request,
        token,
      )) as Commands[C]["result"];
    } catch (error) {
      throw token?.isCancellationRequested ? new vscode.CancellationError() : error;
    }
  }

  /** Has the server ask for its settings again. */
  async reconfigure(): Promise<void> {
    if (this.state !== "running") return;
    await this.running().sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  /** Whether the server is told of this document. */
  follows(document: vscode.TextDocument): boolean {
    return vscode.languages.match(DOCUMENTS, document) > 0;
  }

  private running(): LanguageClient {
    if (this.client && this.state === "running") return this.client;
    throw new Error(t("Onoma is not running. Start it with the command “Onoma: Restart”."));
  }

  private enter(state: ServerState): void {
    this.state = state;
    void vscode.commands.executeCommand("setContext", "onoma.state", state);
    this.refreshed.fire({ names: true });
  }

  private async launch(mayInstall: boolean): Promise<void> {
    this.enter("starting");
    await this.stop();
    const executable = await locateServer(this.context, this.log, mayInstall);
    if (executable) {
      this.client = this.createClient(executable);
      await this.client.start();
      return;
    }
    this.enter("stopped");
    notify(
      "information",
      t(
        "Install Onoma's name checker? This needs Python, and the internet this once. Your text stays on this computer.",
      ),
      { [t("Install")]: () => this.restart(true), [t("Not Now")]: () => undefined },
    );
  }

  private fail(error: unknown, mayInstall: boolean): void {
    this.enter("stopped");
    if (error instanceof vscode.CancellationError) return;
    const { message } = error as Error;
    this.log.error(message);
    notify("error", error instanceof SetupError ? message : `${t("Onoma could not start.")} ${message}`, {
      [t("Try Again")]: () => this.restart(mayInstall),
      [t("Show Log")]: () => this.log.show(),
      [t("Settings")]: () =>
        vscode.commands.executeCommand("workbench.action.openSettings", "@ext:onoma.onoma"),
    });
  }

  private createClient(executable: Executable): LanguageClient {
    const client = new OnomaClient("onoma", "Onoma", executable, {
      documentSelector: DOCUMENTS,
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    });
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) return;
      this.enter(
        newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped",
      );
    });
    client.onNotification("onoma/refresh", (refresh: Refresh) => this.refreshed.fire(refresh));
    client.onNotification("onoma/save", async ({ uri }: { uri: string }) => {
      const table = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
      if (!(await table.save()))
        notify(
          "error",
          t("The decision is in {file}, but that could not be saved.", { file: table.fileName }),
        );
    });
    client.onNotification(ShowMessageNotification.type, ({ type, message }) =>
      notify(
        type === MessageType.Error ? "error" : type === MessageType.Warning ? "warning" : "information",
        message,
      ),
    );
    return client;
  }
}
