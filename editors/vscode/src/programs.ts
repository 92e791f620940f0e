// Finds and runs programs.
import * as os from "node:os";
import * as path from "node:path";
import spawn from "cross-spawn";
import treeKill from "tree-kill";
import * as vscode from "vscode";
import which from "which";

const LONGEST_CAUSE = 400;

export async function findProgram(name: string): Promise<string | undefined> {
  // uv and pipx install into ~/.local/bin, which a graphical editor may lack on its PATH.
  const folders = [process.env.PATH, path.join(os.homedir(), ".local", "bin")];
  const expanded = name.replace(/^~(?=[\\/])/, os.homedir);
  const found = await which(expanded, { path: folders.join(path.delimiter), nothrow: true });
  return found ? path.resolve(found) : undefined;
}

/** Gives what the program printed, and fails with the cause that it gave. */
export type Run = (program: string, ...args: string[]) => Promise<string>;

export function runner(log: vscode.LogOutputChannel, token: vscode.CancellationToken): Run {
  return (program, ...args) =>
    new Promise((resolve, reject) => {
      if (token.isCancellationRequested) {
        throw new vscode.CancellationError();
      }
      log.info([program, ...args].join(" "));
      // Unlike Node's own, this starts a `.bat` shim or a Windows Store alias.
      const child = spawn(program, args, {
        cwd: os.homedir(),
        env: { ...process.env, NO_COLOR: "1", PYTHONUTF8: "1" },
        stdio: ["ignore", "pipe", "pipe"],
        windowsHide: true,
      });
      const listener = token.onCancellationRequested(() => child.pid && treeKill(child.pid));
      const printed = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"] as const) {
        child[name]?.setEncoding("utf8").on("data", (output: string) => {
          log.info(output.trim());
          printed[name] += output;
        });
      }
      child.on("error", reject);
      child.on("close", (code) => {
        listener.dispose();
        if (token.isCancellationRequested) {
          reject(new vscode.CancellationError());
        } else if (code === 0) {
          resolve(printed.stdout.trim());
        } else {
          reject(new Error(causeIn(printed.stderr) || `${path.basename(program)} was stopped`));
        }
      });
    });
}

/** uv explains over several lines. Python and Foreword end with the one that matters. */
function causeIn(errors: string): string {
  const lines = errors.trim().split(/\s*[\r\n]\s*/);
  const start = lines.findIndex((line) => /^(error:|×)/.test(line));
  const cause = lines
    .slice(start)
    .filter((line) => !/^(hint|help):/.test(line))
    .map((line) => line.replace(/^(error:|foreword:|cause:|Caused by:|[×├╰│─▶ ]+)\s*/, ""))
    .join(": ");
  return cause.length > LONGEST_CAUSE ? `${cause.slice(0, LONGEST_CAUSE)}…` : cause;
}
