// The extension's own Python environment, made from the wheel that it carries.
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { findProgram, type Run } from "./programs";

const PYTHONS = ["python3", "python", "py", ...[14, 13, 12, 11, 15].map((n) => `python3.${n}`)];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";
const LONG_CONTEXT_CHECK =
  "import sys; from foreword.neural.extra import why_unavailable; sys.exit(why_unavailable())";

/** Its message is advice enough. */
export class Unsupported extends Error {}

function unlessCancelled(error: unknown): undefined {
  if (error instanceof vscode.CancellationError) {
    throw error;
  }
  return undefined;
}

export function asUnsupported(error: Error): never {
  throw unlessCancelled(error) ?? new Unsupported(error.message);
}

/** Each name is tried, since a search of the PATH cannot see Python from the Windows Store. */
async function findPython(run: Run): Promise<string> {
  for (const name of PYTHONS) {
    const python = (await findProgram(name)) ?? name;
    if ((await run(python, "-I", "-c", VERSION_CHECK).catch(unlessCancelled)) !== undefined) {
      return python;
    }
  }
  throw new Unsupported("It needs uv, or Python 3.11 or newer. Install one of them first");
}

export class Environment {
  readonly program: string;
  readonly folder: string;
  private readonly python: string;
  private readonly runScript: string;
  private readonly wheel: string;
  private readonly edition: string;
  /** Written last, and holds the edition, so a cut-short or outdated install shows. */
  private readonly stamp: string;

  constructor(context: vscode.ExtensionContext) {
    const isWindows = process.platform === "win32";
    // What Python from the Windows Store writes under AppData, no other program can see.
    const storage = isWindows ? context.extensionPath : context.globalStorageUri.fsPath;
    this.folder = path.join(storage, "environment");
    const [scripts, suffix] = isWindows ? ["Scripts", ".exe"] : ["bin", ""];
    this.program = path.join(this.folder, scripts, `foreword${suffix}`);
    this.python = path.join(this.folder, scripts, `python${suffix}`);
    const dist = context.asAbsolutePath("dist");
    const wheelName = fs.readdirSync(dist).find((name) => name.endsWith(".whl")) ?? "";
    this.runScript = path.join(dist, "run.py");
    this.wheel = path.join(dist, wheelName);
    this.edition = `${wheelName} ${fs.statSync(this.wheel).size}`;
    this.stamp = path.join(this.folder, "installed");
  }

  /** The Python is a link, which an upgrade of the system's can leave dangling. */
  get isReady(): boolean {
    return (
      [this.python, this.stamp].every(fs.existsSync) &&
      fs.readFileSync(this.stamp, "utf8") === this.edition
    );
  }

  /** The server alone, which installs on more systems than the libraries for long context do. */
  async install(run: Run) {
    if (this.isReady) {
      return;
    }
    await fs.promises.rm(this.stamp, { force: true });
    // An update keeps the environment, and so the extras that it has.
    if (!fs.existsSync(this.python)) {
      await fs.promises.rm(this.folder, { recursive: true, force: true });
      await ((await findProgram("uv"))
        ? this.uv(run, "venv", "--no-project", "--python", ">=3.11", this.folder)
        : run(await findPython(run), "-I", "-m", "venv", "--without-pip", this.folder));
    }
    await this.add(run, "--reinstall-package=foreword", this.wheel);
    await fs.promises.writeFile(this.stamp, this.edition);
  }

  addLanguages(run: Run) {
    return this.add(run, `${this.wheel}[languages]`);
  }

  async addLongContext(run: Run) {
    // Where a library has no build, this gives a plainer reason than uv would.
    await run(this.python, "-I", "-c", LONG_CONTEXT_CHECK).catch(asUnsupported);
    await this.add(run, "--only-binary=onnx,onnxruntime", `${this.wheel}[context]`);
  }

  private add(run: Run, ...args: string[]) {
    return this.uv(run, "pip", "install", "--compile-bytecode", "--python", this.python, ...args);
  }

  /** Where uv is missing, run.py fetches it into a folder beside itself. */
  private async uv(run: Run, ...args: string[]) {
    const uv = await findProgram("uv");
    if (uv) {
      return run(uv, ...args);
    }
    const script = path.join(this.folder, "run.py");
    await fs.promises.copyFile(this.runScript, script);
    return run(this.python, "-I", script, "uv", ...args);
  }
}
