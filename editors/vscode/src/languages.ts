// The languages that a writer can add: the choice of one, and the hint that names one.
import * as vscode from "vscode";
import type { Run } from "./programs";

export interface Language {
  code: string;
  name: string;
}

/** The server alone knows which languages there are. */
export async function pickLanguage(program: string, run: Run): Promise<Language | undefined> {
  const listing = await run(program, "download", "--list");
  const choices = [...listing.matchAll(/^([a-z]{2}) +(\S+) +(not )?downloaded/gm)].map(
    ([, code = "", name = "", isMissing]) => ({
      label: name,
      description: isMissing ? code : `${code}  $(check) added`,
      language: { code, name },
    }),
  );
  const options = { title: "Add a Language to Foreword", matchOnDescription: true };
  return (await vscode.window.showQuickPick(choices, options))?.language;
}

/** Once ever for each language. Whether the writer wants it. */
export async function hint({ code, name }: Language, memory: vscode.Memento): Promise<boolean> {
  const key = `hinted.${code}`;
  if (memory.get(key)) {
    return false;
  }
  void memory.update(key, true);
  const message = `To get suggestions in ${name}, run Foreword: Add Language.`;
  return Boolean(await vscode.window.showInformationMessage(message, `Add ${name}`));
}
