// Runs an installation: one at a time, with progress, to an end that the writer is told of.
import * as fs from "node:fs";
import lockfile from "proper-lockfile";
import * as vscode from "vscode";
import { sizes } from "../settings.json";
import { asUnsupported, type Environment, Unsupported } from "./environment";
import type { Language } from "./languages";
import { type Run, runner } from "./programs";
import { change, setting } from "./settings";

export const SIZES = {
  server: `${sizes.server} MB`,
  longContext: `${sizes.context + sizes.neuralModel} MB`,
  both: `${sizes.server + sizes.context + sizes.neuralModel} MB`,
};
const ADVICE = "Check your connection, any proxy and the free disk space.";

interface Step {
  doing: string;
  action: (run: Run) => Promise<unknown>;
}

/** What to add to the server. */
export interface Wanted {
  longContext?: boolean;
  language?: Language;
}

interface Job extends Wanted {
  /** A server that the writer installed, whose libraries are the writer's business. */
  installed: string | undefined;
}

export type Outcome = { lastOutput: string } | "cancelled" | Error;

export async function install(environment: Environment, log: vscode.LogOutputChannel, job: Job) {
  const steps = stepsOf(environment, job);
  const location = vscode.ProgressLocation.Notification;
  const options = { title: "Setting up Foreword", location, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token): Promise<Outcome> => {
    let unlock: (() => Promise<void>) | undefined;
    try {
      unlock = await lock(environment, log);
      let lastOutput: unknown;
      for (const [index, { doing, action }] of steps.entries()) {
        const count = steps.length > 1 ? ` (step ${index + 1} of ${steps.length})` : "";
        progress.report({ message: `${doing}${count}` });
        lastOutput = await action(runner(log, token));
      }
      if (job.longContext && (setting("longContext") as unknown) === false) {
        await change("longContext", "auto");
      }
      return { lastOutput: String(lastOutput) };
    } catch (error) {
      return error instanceof vscode.CancellationError ? "cancelled" : (error as Error);
    } finally {
      await unlock?.().catch((error) => log.warn(error));
    }
  });
}

/** A notification would turn `[text](command:id)` into a link. */
export function asPlainText(text: string): string {
  return text.replaceAll("](", "] (");
}

/** The cause and the advice. */
export function explain(error: Error): string {
  const cause = error.message.replace(/\.?$/, ".").replace(/^./, (first) => first.toUpperCase());
  const hasAdvice = error instanceof Unsupported || /: (check|in Foreword's|install) /.test(cause);
  return asPlainText(hasAdvice ? cause : `${cause} ${ADVICE}`);
}

function stepsOf(environment: Environment, { installed, longContext, language }: Job): Step[] {
  const program = installed ?? environment.program;
  const steps: (Step | false | undefined)[] = [
    !installed &&
      !environment.isReady && {
        doing: `Downloading the server's libraries, ${SIZES.server}`,
        action: (run) => environment.install(run),
      },
    longContext &&
      !installed && {
        doing: `Downloading the libraries for long context, ${sizes.context} MB`,
        action: (run) => environment.addLongContext(run),
      },
    longContext && {
      doing: `Downloading and preparing the neural model, ${sizes.neuralModel} MB`,
      action: (run) => run(program, "download", "--", setting("longContextModel")),
    },
    language &&
      !installed && {
        doing: `Installing the word lists, ${sizes.languages} MB the first time`,
        action: (run) => environment.addLanguages(run),
      },
    language && {
      doing: `Making the model for ${language.name}`,
      action: (run) => run(program, "download", language.code).catch(asUnsupported),
    },
  ];
  return steps.filter((step) => !!step);
}

/** Every window has its own copy of the extension, and they share the environment. */
async function lock({ folder }: Environment, log: vscode.LogOutputChannel) {
  await fs.promises.mkdir(folder, { recursive: true });
  const onCompromised = (error: Error) => log.warn(error.message);
  return lockfile.lock(folder, { onCompromised }).catch((error) => {
    throw error.code === "ELOCKED"
      ? new Unsupported("Another window is setting it up. Wait for that to finish")
      : error;
  });
}
