const vscode = require("vscode");

const commands = {
  provideCompletionItems: (document, position, token, { triggerCharacter }) =>
    triggerCharacter === "\\" ? ["cite", "ref"].map((name) => new vscode.CompletionItem(name)) : [],
};

exports.activate = () => vscode.languages.registerCompletionItemProvider("latex", commands, "\\");
