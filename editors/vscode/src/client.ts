import * as os from "node:os";
import type * as vscode from "vscode";
import {
  CloseAction,
  type DynamicFeature,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  Message,
  type ShowMessageParams,
  type StaticFeature,
} from "vscode-languageclient/node";
import { documentSelector, serverSettings } from "./settings";

const OWN_PROVIDERS = ["textDocument/completion", "textDocument/inlineCompletion"];

export interface ClientEvents {
  onCrash: () => void;
  /** Whether the extension shows something in place of this message. */
  replaces: (message: string) => boolean;
}

export class ForewordClient extends LanguageClient {
  constructor(program: string, log: vscode.LogOutputChannel, { onCrash, replaces }: ClientEvents) {
    super(
      "foreword",
      "Foreword",
      // Not started in the workspace, whose files must have no say in what runs.
      { command: program, args: ["serve"], options: { cwd: os.homedir() } },
      {
        documentSelector: documentSelector(),
        initializationOptions: serverSettings,
        outputChannel: log,
        // A handler for this notification would miss those sent while the server starts.
        connectionOptions: {
          messageStrategy: {
            handleMessage(message, next) {
              const isReplaced =
                Message.isNotification(message) &&
                message.method === "window/showMessage" &&
                replaces((message.params as ShowMessageParams).message);
              return isReplaced ? undefined : next(message);
            },
          },
        },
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

  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>) {
    if (
      !("registrationType" in feature && OWN_PROVIDERS.includes(feature.registrationType.method))
    ) {
      super.registerFeature(feature);
    }
  }

  protected override fillInitializeParams(params: InitializeParams) {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { forewordMissingLanguage: true };
  }

  /** Only logs: one crash would otherwise raise several pop-ups, none with advice. */
  override error(message: string, data?: unknown) {
    super.error(message, data, false);
  }
}
