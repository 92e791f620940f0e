import * as os from "node:os";
import type * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import { documentSelector, serverSettings } from "./settings";
import { middleware } from "./suggestions";

export class ForewordClient extends LanguageClient {
  constructor(program: string, log: vscode.LogOutputChannel, onCrash: () => void) {
    super(
      "foreword",
      "Foreword",
      // Not started in the workspace, whose files must have no say in what runs.
      { command: program, args: ["serve"], options: { cwd: os.homedir() } },
      {
        documentSelector: documentSelector(),
        initializationOptions: serverSettings,
        outputChannel: log,
        middleware,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            onCrash();
            return { action: CloseAction.DoNotRestart };
          },
        },
      },
    );
  }

  /** Only logs: one crash would otherwise raise several pop-ups, none with advice. */
  override error(message: string, data?: unknown) {
    super.error(message, data, false);
  }
}
