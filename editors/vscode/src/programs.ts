// Finds and runs programs. Arguments never pass through a shell.
import { spawn } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

export async function findProgram(name: string): Promise<string | undefined> {
  // uv and pipx install into ~/.local/bin, which a graphical editor may lack on its PATH.
  const folders = [process.env.PATH, path.join(os.homedir(), ".local", "bin")];
  const expanded = name.replace(/^~(?=[\\/])/, os.homedir);
  const found = await which(expanded, { path: folders.join(path.delimiter), nothrow: true });
  return found ? path.resolve(found) : undefined;
}

export type Run = (program: string, ...args: string[]) => Promise<void>;

/** Runs a job's programs under one cancellable notification that shows their latest line. */
export function withProgress(
  title: string,
  log: vscode.LogOutputChannel,
  job: (run: Run) => Promise<void>,
) {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    return job(
      (program, ...args) =>
        new Promise((resolve, reject) => {
          log.info([program, ...args].join(" "));
          const child = spawn(program, args, {
            cwd: os.homedir(),
            signal: abort.signal,
            stdio: ["ignore", "pipe", "pipe"],
            windowsHide: true,
          });
          let lastLine = "";
          const show = (output: string) => {
            log.info(output.trim());
            lastLine =
              output
                .trim()
                .split(/[\r\n]/)
                .at(-1) || lastLine;
            progress.report({ message: lastLine });
          };
          child.stdout.setEncoding("utf8").on("data", show);
          child.stderr.setEncoding("utf8").on("data", show);
          child.on("error", (error) =>
            reject(abort.signal.aborted ? new vscode.CancellationError() : error),
          );
          child.on("close", (code) => (code === 0 ? resolve() : reject(new Error(lastLine))));
        }),
    );
  });
}
