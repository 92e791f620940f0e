// Runs an installation: one at a time, with progress, to an end that the writer is told of.
import * as fs from "node:fs";
import lockfile from "proper-lockfile";
import * as vscode from "vscode";
import { type Environment, Unsupported } from "./environment";
import { type Run, runner } from "./programs";
import { change, setting } from "./settings";

// Downloads on Linux with Python 3.11, rounded up. Other systems differ by a few.
const SERVER_MB = 25;
const LIBRARIES_MB = 45;
const MODEL_MB = 270;
export const SIZES = {
  server: `${SERVER_MB} MB`,
  longContext: `${LIBRARIES_MB + MODEL_MB} MB`,
  both: `${SERVER_MB + LIBRARIES_MB + MODEL_MB} MB`,
};
const ADVICE = "Check your connection, any proxy and the free disk space.";

interface Step {
  doing: string;
  action: (run: Run) => Promise<unknown>;
}

export interface Job {
  /** A server that the writer installed, which only lacks the model. */
  installed: string | undefined;
  withLongContext: boolean;
}

export type Outcome = "done" | "cancelled" | Error;

export async function install(environment: Environment, log: vscode.LogOutputChannel, job: Job) {
  const steps = stepsOf(environment, job);
  const location = vscode.ProgressLocation.Notification;
  const options = { title: "Setting up Foreword", location, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token): Promise<Outcome> => {
    let unlock: (() => Promise<void>) | undefined;
    try {
      unlock = await lock(environment, log);
      for (const [index, { doing, action }] of steps.entries()) {
        const count = steps.length > 1 ? ` (step ${index + 1} of ${steps.length})` : "";
        progress.report({ message: `${doing}${count}` });
        await action(runner(log, token));
      }
      if (job.withLongContext && (setting("longContext") as unknown) === false) {
        await change("longContext", "auto");
      }
      return "done";
    } catch (error) {
      return error instanceof vscode.CancellationError ? "cancelled" : (error as Error);
    } finally {
      await unlock?.().catch((error) => log.warn(error));
    }
  });
}

/** The cause and the advice. A notification would turn `[text](command:id)` into a link. */
export function explain(error: Error): string {
  const cause = error.message.replace(/\.?$/, ".").replace(/^./, (first) => first.toUpperCase());
  const hasAdvice = error instanceof Unsupported || /: (check|in Foreword's|install) /.test(cause);
  return (hasAdvice ? cause : `${cause} ${ADVICE}`).replaceAll("](", "] (");
}

function stepsOf(environment: Environment, { installed, withLongContext }: Job): Step[] {
  const server: Step = {
    doing: `Downloading the server's libraries, ${SIZES.server}`,
    action: (run) => environment.install(run),
  };
  const libraries: Step = {
    doing: `Downloading the libraries for long context, ${LIBRARIES_MB} MB`,
    action: (run) => environment.addLongContext(run),
  };
  const model: Step = {
    doing: `Downloading and preparing the neural model, ${MODEL_MB} MB`,
    action: (run) =>
      run(installed ?? environment.program, "download", "--", setting("longContextModel")),
  };
  return [
    ...(installed || environment.isReady ? [] : [server]),
    ...(withLongContext && !installed ? [libraries] : []),
    ...(withLongContext ? [model] : []),
  ];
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
