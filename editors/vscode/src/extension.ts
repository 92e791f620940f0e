import * as vscode from "vscode";
import { setContext } from "./context";
import { Environment } from "./environment";
import { Server } from "./server";
import { change, setting, toggleFile } from "./settings";
import { StatusItem, showMenu } from "./status";

const NEEDS_RESTART = ["languages", "serverPath"];

let server: Server;

/** That extension handles its keys only while no list shows, so ours pass them on. */
function detectMarkdownAllInOne() {
  const extension = vscode.extensions.getExtension("yzhang.markdown-all-in-one");
  void setContext("hasMarkdownAllInOne", extension !== undefined);
}

export function activate(context: vscode.ExtensionContext) {
  const log = vscode.window.createOutputChannel("Foreword", { log: true });
  const updateStatus = () => void status.update();
  server = new Server(new Environment(context), context.globalState, log, updateStatus);
  const status = new StatusItem(server);

  function toggleActiveFile() {
    const document = vscode.window.activeTextEditor?.document;
    if (document) {
      toggleFile(document);
      server.suggestions?.dismiss();
      updateStatus();
    }
  }

  const commands = {
    toggleDisplay: () => change("display", setting("display") === "ghost" ? "list" : "ghost"),
    useAutoDisplay: () => change("display", "auto"),
    toggleFile: toggleActiveFile,
    togglePause: () => change("enabled", !setting("enabled")),
    restart: () => server.restart(),
    setUpLongContext: () => server.setUp({ longContext: true }),
    addLanguage: () => server.addLanguage(),
    showLog: () => log.show(),
    showMenu,
    showList: () => server.suggestions?.list.request(),
    enterList: () => server.suggestions?.list.enter(),
    acceptedByKey: () => server.suggestions?.list.noteAcceptByKey(),
    showGhostText: () => server.suggestions?.askForGhost(),
    acceptWord: () => server.suggestions?.acceptWord(),
    dismiss: () => server.suggestions?.dismiss(),
    holdTab: () => server.suggestions?.holdTab() ?? vscode.commands.executeCommand("tab"),
    accepted: (wasStrayClick: () => boolean) => void server.suggestions?.onAccepted(wasStrayClick),
  };

  function onSettingsChange(event: vscode.ConfigurationChangeEvent) {
    if (!event.affectsConfiguration("foreword")) {
      return;
    }
    const affects = (key: string) => event.affectsConfiguration(`foreword.${key}`);
    if (!setting("enabled") || NEEDS_RESTART.some(affects)) {
      void server.restart();
    } else {
      void server.sendSettings();
      onDocumentOpen();
    }
  }

  function onDocumentOpen() {
    updateStatus();
    void server.startIfNeeded();
  }

  context.subscriptions.push(
    log,
    status,
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`foreword.${name}`, action),
    ),
    vscode.workspace.onDidChangeConfiguration(onSettingsChange),
    vscode.workspace.onDidOpenTextDocument(onDocumentOpen),
    vscode.window.onDidChangeActiveTextEditor(updateStatus),
    vscode.extensions.onDidChange(detectMarkdownAllInOne),
  );
  detectMarkdownAllInOne();
  onDocumentOpen();
}

export function deactivate() {
  return server.stop();
}
