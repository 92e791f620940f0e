const vscode = require("vscode");

exports.activate = () =>
  vscode.commands.registerCommand("markdown.extension.onEnterKey", () => {
    const editor = vscode.window.activeTextEditor;
    const cursor = editor.selection.active;
    const marker = editor.document.lineAt(cursor).text.startsWith("- ") ? "- " : "";
    return editor.edit((edit) => edit.insert(cursor, `\n${marker}`));
  });
