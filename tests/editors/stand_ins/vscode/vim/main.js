const vscode = require("vscode");

const { executeCommand: run, registerCommand } = vscode.commands;

exports.activate = () => {
  const status = vscode.window.createStatusBarItem();
  const enter = (mode) => {
    status.text = `-- ${mode} --`;
  };
  const inNormalMode = {
    A: () => (enter("INSERT"), run("cursorEnd")),
    x: () => run("deleteRight"),
  };
  registerCommand("type", (key) =>
    status.text.includes("INSERT") ? run("default:type", key) : inNormalMode[key.text]?.(),
  );
  registerCommand("extension.vim_escape", () => {
    const editor = vscode.window.activeTextEditor;
    const { line, character } = editor.selection.active;
    const left = new vscode.Position(line, Math.max(0, character - 1));
    editor.selection = new vscode.Selection(left, left);
    enter("NORMAL");
  });
  vscode.window.onDidChangeActiveTextEditor(() => enter("NORMAL"));
  run("setContext", "vim.active", true);
  enter("NORMAL");
  status.show();
};
