// The extension's own Python environment, made from the wheel that it carries.
import * as fs from "node:fs";
import * as path from "node:path";
import type * as vscode from "vscode";
import { findProgram, type Run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";

async function findPython(run: Run): Promise<string> {
  for (const name of PYTHONS) {
    const python = await findProgram(name);
    const isRecent = (program: string) =>
      run(program, "-I", "-c", VERSION_CHECK).then(
        () => true,
        () => false,
      );
    if (python && (await isRecent(python))) {
      return python;
    }
  }
  throw new Error("Install uv, or Python 3.11 or newer, then run Foreword: Restart.");
}

export class Environment {
  readonly program: string;
  private readonly folder: string;
  private readonly python: string;
  private readonly wheel: string;
  /** Written last, and named after the wheel, so a cut-short or outdated install lacks it. */
  private readonly stamp: string;

  constructor(context: vscode.ExtensionContext) {
    this.folder = path.join(context.globalStorageUri.fsPath, "environment");
    const [scripts, suffix] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];
    this.program = path.join(this.folder, scripts, `foreword${suffix}`);
    this.python = path.join(this.folder, scripts, `python${suffix}`);
    const dist = context.asAbsolutePath("dist");
    const wheelName = fs.readdirSync(dist).find((name) => name.endsWith(".whl")) ?? "";
    this.wheel = path.join(dist, wheelName);
    this.stamp = path.join(this.folder, `${wheelName}.${fs.statSync(this.wheel).size}.installed`);
  }

  /** The Python is a link, which an upgrade of the system's can leave dangling. */
  get isReady(): boolean {
    return fs.existsSync(this.stamp) && fs.existsSync(this.python);
  }

  async install(run: Run, withLongContext: boolean) {
    const requirement = withLongContext ? `${this.wheel}[context]` : this.wheel;
    const uv = await findProgram("uv");
    if (!this.isReady) {
      await fs.promises.rm(this.folder, { recursive: true, force: true });
      await (uv
        ? run(uv, "venv", "--no-project", "--python", ">=3.11", this.folder)
        : run(await findPython(run), "-I", "-m", "venv", this.folder));
    }
    await (uv
      ? run(uv, "pip", "install", "--compile-bytecode", "--python", this.python, requirement)
      : run(this.python, "-I", "-m", "pip", "install", requirement));
    await fs.promises.writeFile(this.stamp, "");
  }
}
