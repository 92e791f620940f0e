// Builds foreword.vsix: the manifest, the bundled extension, the server's wheel and the licences.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import esbuild from "esbuild";
import which from "which";
import { manifest } from "./manifest.mjs";

const project = path.resolve("../..");

function buildWheel() {
  const find = (name) => which.sync(name, { nothrow: true });
  const names = process.platform === "win32" ? ["py", "python"] : ["python3"];
  const [uv, python] = [find("uv"), names.map(find).find(Boolean)];
  if (!uv && !python) {
    throw new Error("Building the server's wheel needs uv, or Python 3.11 or newer.");
  }
  const [program, ...args] = uv ? [uv] : [python, path.join(project, "run.py"), "uv"];
  args.push("build", "--wheel", "--no-create-gitignore", "--out-dir", "build/dist", project);
  execFileSync(program, args, { stdio: "inherit" });
}

function writeNotices(bundledFiles) {
  const folders = bundledFiles.flatMap((file) => file.match(/^.*node_modules\/[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
  });
  fs.writeFileSync("build/dist/THIRD-PARTY-NOTICES.txt", notices.join("\n\n"));
}

fs.rmSync("build", { recursive: true, force: true });
const { metafile } = await esbuild.build({
  entryPoints: ["src/extension.ts"],
  outdir: "build/dist",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
writeNotices(Object.keys(metafile.inputs));
buildWheel();
fs.copyFileSync(path.join(project, "LICENSE"), "build/LICENSE");
fs.copyFileSync(path.join(project, "run.py"), "build/dist/run.py");
fs.copyFileSync("README.md", "build/README.md");
fs.writeFileSync("build/package.json", JSON.stringify(manifest, null, 2));
await createVSIX({
  cwd: path.resolve("build"),
  packagePath: path.resolve("foreword.vsix"),
  dependencies: false,
  allowMissingRepository: true,
});
