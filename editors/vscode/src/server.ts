// Finds, installs, starts and stops the server, and says what to do when it cannot run.
import * as vscode from "vscode";
import { DidChangeConfigurationNotification } from "vscode-languageclient/node";
import { ForewordClient } from "./client";
import type { Environment } from "./environment";
import { asPlainText, explain, install, SIZES, type Wanted } from "./installer";
import { hint, type Language, pickLanguage } from "./languages";
import { findProgram, runner } from "./programs";
import { isProse, serverSettings, setting } from "./settings";
import { Suggestions } from "./suggestions";

export type State = "idle" | "starting" | "running" | "failed";

/** The server's advice for a missing model, which is for those who have its command. */
const DOWNLOAD_ADVICE = /: (run |in Foreword).*`foreword download.*/;

export class Server {
  state: State = "idle";
  isInstalling = false;
  suggestions: Suggestions | undefined;
  private client: ForewordClient | undefined;
  private queue = Promise.resolve();

  constructor(
    private readonly environment: Environment,
    private readonly memory: vscode.Memento,
    private readonly log: vscode.LogOutputChannel,
    private readonly onStateChange: () => void,
  ) {}

  /** A server that failed stays down until a restart, so its message comes only once. */
  startIfNeeded() {
    return this.inTurn(async () => {
      if (
        this.state === "idle" &&
        !this.isInstalling &&
        setting("enabled") &&
        vscode.workspace.textDocuments.some(isProse)
      ) {
        await this.start();
      }
    });
  }

  stop() {
    return this.inTurn(async () => {
      const client = this.client;
      this.client = undefined;
      this.setState("idle");
      await client?.dispose().catch((error) => this.log.warn(error));
    });
  }

  async restart() {
    await this.stop();
    await this.startIfNeeded();
  }

  sendSettings() {
    return this.inTurn(async () => {
      const settings = { foreword: serverSettings() };
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
    });
  }

  /** What the server has in use. */
  async describe(): Promise<string[]> {
    const client = this.state === "running" ? this.client : undefined;
    const status = await client
      ?.sendRequest<{ lines: string[] }>("foreword/status")
      .catch(() => {});
    const advice = ": run Foreword: Set Up Long Context";
    return status?.lines.map((line) => line.replace(DOWNLOAD_ADVICE, advice)) ?? [];
  }

  async setUp(wanted: Wanted): Promise<void> {
    const lastOutput = await this.install(wanted);
    if (lastOutput === undefined) {
      return;
    }
    if (wanted.language) {
      const message = `${wanted.language.name} is added. ${asPlainText(lastOutput)}`;
      // With a button, a notification shows its whole text.
      void vscode.window.showInformationMessage(message, "OK");
    } else {
      const ready = `Foreword is ready${wanted.longContext ? ", with long context" : ""}.`;
      void vscode.window.showInformationMessage(`${ready} Start writing, and press Tab to accept.`);
    }
  }

  async addLanguage(): Promise<void> {
    const program = await this.findServer();
    if (program) {
      const run = runner(this.log, new vscode.CancellationTokenSource().token);
      const language = await pickLanguage(program, run).catch((error) => {
        const message = `Foreword's server lists no languages. Update it. (${error.message})`;
        void this.offerRetry(asPlainText(message), () => this.addLanguage());
      });
      return language && this.setUp({ language });
    }
    if (setting("serverPath")) {
      return explainWrongPath();
    }
    const editedVersion = () => vscode.window.activeTextEditor?.document.version;
    const before = editedVersion();
    const again = () => this.addLanguage();
    // A menu would take the keys of a writer who has gone back to the text.
    if (
      (await this.install({}, again)) !== undefined &&
      (editedVersion() === before ||
        (await vscode.window.showInformationMessage("Foreword is ready.", "Choose a Language")))
    ) {
      await again();
    }
  }

  /** What the last step printed, if all went well. Otherwise the writer is told why not. */
  private async install(wanted: Wanted, again = () => this.setUp(wanted)) {
    if (this.isInstalling) {
      return undefined;
    }
    this.isInstalling = true;
    this.onStateChange();
    const installed = await findInstalled();
    const outcome = await install(this.environment, this.log, { installed, ...wanted });
    this.isInstalling = false;
    const isDone = outcome !== "cancelled" && !(outcome instanceof Error);
    const hasServer = Boolean(installed ?? this.ownProgram());
    // A running server finds a new language by itself.
    if (hasServer && ((isDone && !wanted.language) || this.state !== "running")) {
      await this.restart();
    } else {
      this.setState(hasServer ? this.state : "failed");
    }
    if (outcome instanceof Error) {
      const lacking = wanted.language?.name ?? "long context";
      const failed = hasServer ? `Foreword runs without ${lacking}.` : "Foreword is not installed.";
      void this.offerRetry(`${failed} ${explain(outcome)}`, again);
    }
    return isDone ? outcome.lastOutput : undefined;
  }

  private inTurn(step: () => Promise<void>) {
    this.queue = this.queue.then(step).catch((error) => this.log.error(error));
    return this.queue;
  }

  private setState(state: State) {
    if (state !== this.state) {
      this.state = state;
      this.suggestions?.dispose();
      this.suggestions =
        state === "running" && this.client ? new Suggestions(this.client) : undefined;
    }
    this.onStateChange();
  }

  private async start() {
    const program = await this.findServer();
    if (!program) {
      this.setState("failed");
      return void (setting("serverPath") ? explainWrongPath() : this.offerInstall());
    }
    const onCrash = () => {
      if (this.client === client) {
        this.client = undefined;
        this.setState("failed");
        const message = "Foreword's server stopped. Restart it, or see the log for the reason.";
        void this.offerRetry(message, () => this.restart(), "Restart");
      }
    };
    const replaces = (message: string) => {
      const lacksModel = DOWNLOAD_ADVICE.test(message);
      if (lacksModel) {
        this.log.warn(message);
        void this.offerLongContext();
      }
      return lacksModel;
    };
    const client: ForewordClient = new ForewordClient(program, this.log, { onCrash, replaces });
    client.onNotification("foreword/missingLanguage", async (language: Language) => {
      if (await hint(language, this.memory)) {
        await this.setUp({ language });
      }
    });
    this.client = client;
    this.setState("starting");
    try {
      await client.start();
      this.setState("running");
    } catch {
      onCrash();
    }
  }

  private async findServer() {
    return (await findInstalled()) ?? this.ownProgram();
  }

  private ownProgram() {
    return !setting("serverPath") && this.environment.isReady
      ? this.environment.program
      : undefined;
  }

  private async offerInstall() {
    const choice = await vscode.window.showInformationMessage(
      "Foreword needs to install its server, and then works offline. Long context, a small " +
        `neural model, is recommended: it predicts better. The download is ${SIZES.both} with it, ` +
        `and ${SIZES.server} without.`,
      "Install with Long Context",
      "Install Without",
      "Set Path",
    );
    if (choice === "Set Path") {
      await openPathSetting();
    } else if (choice) {
      await this.setUp({ longContext: choice === "Install with Long Context" });
    }
  }

  private async offerLongContext() {
    const message = `Foreword's long context is not set up. That downloads ${SIZES.longContext}.`;
    if (await vscode.window.showWarningMessage(message, "Set Up Long Context")) {
      await this.setUp({ longContext: true });
    }
  }

  private async offerRetry(message: string, again: () => Promise<void>, label = "Retry") {
    const choice = await vscode.window.showErrorMessage(message, label, "Show Log");
    if (choice === "Show Log") {
      this.log.show();
    } else if (choice) {
      await again();
    }
  }
}

async function findInstalled() {
  return findProgram(setting("serverPath") || "foreword");
}

async function explainWrongPath() {
  const message =
    "Foreword found no program at foreword.serverPath. Correct that setting or clear it.";
  if (await vscode.window.showErrorMessage(message, "Set Path")) {
    await openPathSetting();
  }
}

function openPathSetting() {
  return vscode.commands.executeCommand("workbench.action.openSettings", "foreword.serverPath");
}
