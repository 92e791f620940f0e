// The extension's manifest: package.json, with the parts that would repeat themselves there.
import fs from "node:fs";
import { keybindings } from "./keybindings.mjs";

const read = (name) => JSON.parse(fs.readFileSync(name, "utf8"));
const declared = read("settings.json");
const settings = Object.entries({ ...declared.extension, ...declared.server });

// The Source Control box is no editor, so it activates nothing.
const languages = declared.extension.languages.default.filter((id) => id !== "scminput");
// Other languages have completions and snippets of their own, and keep their defaults.
const PLAIN_LANGUAGES = ["markdown", "plaintext", "git-commit"];
const PLAIN_DEFAULTS = {
  "editor.acceptSuggestionOnEnter": "off",
  "editor.snippetSuggestions": "none",
  "editor.wordBasedSuggestions": "off",
};

const properties = Object.fromEntries(
  settings.map(([name, { description, expected, restricted, ...schema }], order) => [
    `foreword.${name}`,
    { ...schema, markdownDescription: description, order },
  ]),
);
properties["foreword.longContext"].markdownDescription +=
  " [Set Up Long Context](command:foreword.setUpLongContext) downloads it.";

export const manifest = read("package.json");
manifest.activationEvents = [...languages.map((id) => `onLanguage:${id}`), "onStartupFinished"];
manifest.capabilities.untrustedWorkspaces.restrictedConfigurations = settings
  .filter(([, schema]) => schema.restricted)
  .map(([name]) => `foreword.${name}`);
Object.assign(manifest.contributes, {
  configuration: { title: "Foreword", properties },
  configurationDefaults: Object.fromEntries(
    PLAIN_LANGUAGES.map((id) => [`[${id}]`, PLAIN_DEFAULTS]),
  ),
  keybindings,
});
