// What a translator does in VS Code, and sees there. Every step waits for what it needs.
import { cpSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { EXTENSION, scratch } from "../scratch";
import { CodeServer, program, type Setup } from "./code-server";

/** Long, for a slow and busy machine. It costs nothing when all is well. */
const PATIENCE_MS = 120_000;
/** How long a key press gets to take effect before it is made again. */
const ATTEMPT = { timeout: 8000 };

/** Repeats an attempt until it stops failing. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

export function copyOfExample(name: string): string {
  const folder = path.join(scratch(), name);
  cpSync(path.join(EXTENSION, "../examples", name), folder, { recursive: true });
  return folder;
}

export class Editor {
  private constructor(
    private readonly server: CodeServer,
    private readonly browser: Browser,
    private address: string,
    readonly page: Page,
  ) {}

  static async start(setup: Setup = {}): Promise<Editor> {
    const server = new CodeServer(setup);
    const browser = await chromium.launch({
      executablePath: program("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(PATIENCE_MS);
    return new Editor(server, browser, await server.start(), page);
  }

  /** Ends VS Code and everything that it started, as a power cut would, and starts it again. */
  async restart(): Promise<void> {
    await this.page.goto("about:blank");
    await this.server.stop();
    this.address = await this.server.start();
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }

  /** Opens a folder, with a new extension host. */
  async openFolder(folder: string): Promise<void> {
    await this.page.goto(`${this.address}?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  async openFile(name: string): Promise<void> {
    await this.pick(name, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  command(title: string): Promise<void> {
    return this.pick(`>${title}`, title);
  }

  /** Puts the cursor into the first place where this text stands, just after its first letter. */
  async goTo(text: string, fileText: string): Promise<void> {
    const before = fileText.slice(0, fileText.indexOf(text)).split("\n");
    const [line, column] = [before.length, (before.at(-1)?.length ?? 0) + 2];
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.page.locator(".statusbar").getByText(`Ln ${line}, Col ${column}`).waitFor();
  }

  /** Shows the hover at the cursor until it says this, and returns all that it says. */
  hover(expected: RegExp): Promise<string> {
    return eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+K");
      await this.page.keyboard.press("Control+I");
      const hover = this.page.locator(".monaco-editor .monaco-hover:visible", { hasText: expected });
      return hover.innerText(ATTEMPT);
    });
  }

  async quickFix(title: RegExp): Promise<void> {
    const menu = this.page.locator(".action-widget").first();
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await menu.getByText(title).first().waitFor(ATTEMPT);
    });
    await eventually(async () => {
      if (title.test(await menu.locator(".focused .title").innerText())) return;
      await this.page.keyboard.press("ArrowDown");
      throw new Error(`The fix ${title.source} could not be selected.`);
    });
    await this.page.keyboard.press("Enter");
  }

  async save(): Promise<void> {
    await this.page.locator(".tab.active.dirty").waitFor();
    await this.page.keyboard.press("Control+S");
    await this.page.locator(".tab.active:not(.dirty)").waitFor();
  }

  get squiggles(): Locator {
    return this.page.locator(".squiggly-warning, .squiggly-error");
  }

  get status(): Locator {
    return this.page.locator('.statusbar-item[id="onoma.onoma.score"]');
  }

  /** Waits until VS Code itself counts so many errors and warnings. */
  async problems(errors: number, warnings: number): Promise<void> {
    const counts = new RegExp(`^\\s*${errors}\\s+${warnings}\\b`);
    await this.page.locator('[id="status.problems"]', { hasText: counts }).waitFor();
  }

  notification(text: RegExp): Locator {
    return this.page.locator(".notification-list-item", { hasText: text });
  }

  /** A row of the side bar. */
  row(name: RegExp): Locator {
    return this.page.locator(".sidebar").getByRole("treeitem", { name });
  }

  private async pick(query: string, result: string): Promise<void> {
    const box = this.page.locator(".quick-input-widget");
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await box.locator("input[type=text]").fill(query, ATTEMPT);
      await box.locator(".monaco-list-row", { hasText: result }).first().click(ATTEMPT);
    });
  }
}
