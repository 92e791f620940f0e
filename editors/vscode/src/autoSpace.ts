// Takes back the space that came with an accepted word.
//
// An extension hears of a key only once it is in the text, and more may be there before it can act.
// So what must go is followed through later edits, and deleted by an edit that VS Code refuses
// unless the text is as we know it.
import * as vscode from "vscode";
import { editorOf } from "./moment";

type Changes = readonly vscode.TextDocumentContentChangeEvent[];

export class AddedSpace {
  private isUndecided = true;
  /** The offsets of the characters that must go. */
  private surplus: number[] = [];
  private deleting = Promise.resolve();

  constructor(
    readonly document: vscode.TextDocument,
    private offset: number,
    private readonly takenBackBy: string,
  ) {}

  get isSettled(): boolean {
    return this.document.isClosed || (!this.isUndecided && this.surplus.length === 0);
  }

  /** Whether the change was our own. */
  follow(changes: Changes): boolean {
    const isOurs = changes.every((c) => c.text === "" && this.surplus.includes(c.rangeOffset));
    this.surplus = this.surplus.flatMap((offset) => moved(offset, changes) ?? []);
    if (!this.isUndecided) {
      return isOurs;
    }
    const next = changes.find((change) => change.rangeOffset === this.offset + 1);
    const offset = moved(this.offset, changes);
    this.offset = offset ?? this.offset;
    this.isUndecided = offset !== undefined && !next;
    if (offset !== undefined && next && this.takesBack(next.text)) {
      // After a space, VS Code takes a closing quote for an opening one, and doubles it.
      const wasDoubled = /^(["'`*_])\1$/.test(next.text);
      this.delete(wasDoubled ? [offset, offset + 2] : [offset]);
    }
    return false;
  }

  /** The cursor has moved there, or nowhere if the writer is leaving. */
  leaveFor(offset?: number): Promise<void> {
    if (this.isUndecided && offset !== this.offset + 1) {
      this.isUndecided = false;
      this.delete([this.offset]);
    }
    return this.deleting;
  }

  private takesBack(text: string): boolean {
    return /^\s/.test(text) || (text !== "" && this.takenBackBy.includes(text.charAt(0)));
  }

  private delete(offsets: number[]) {
    this.surplus = offsets;
    this.deleting = this.deleteSurplus();
  }

  private async deleteSurplus() {
    const { document } = this;
    let triedAt: number | undefined;
    // Other spaces must hear of the change first.
    await Promise.resolve();
    while (this.surplus.length > 0 && triedAt !== document.version) {
      triedAt = document.version;
      const character = (offset: number) =>
        new vscode.Range(document.positionAt(offset), document.positionAt(offset + 1));
      await editQuietly(document, this.surplus.map(character).map(vscode.TextEdit.delete));
    }
    this.surplus = [];
  }
}

/** Where a character is after the changes, if it is still there. */
function moved(offset: number, changes: Changes): number | undefined {
  const earlier = changes.filter((change) => change.rangeOffset <= offset);
  return earlier.some((change) => offset < change.rangeOffset + change.rangeLength)
    ? undefined
    : earlier.reduce((sum, change) => sum + change.text.length - change.rangeLength, offset);
}

/** It is undone with the key before it. False if the text has changed meanwhile. */
export async function editQuietly(document: vscode.TextDocument, edits: vscode.TextEdit[]) {
  const editor = editorOf(document);
  if (!editor) {
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, edits);
    return vscode.workspace.applyEdit(edit);
  }
  const build = (builder: vscode.TextEditorEdit) => {
    for (const { range, newText } of edits) {
      builder.delete(range);
      builder.insert(range.end, newText);
    }
  };
  return editor.edit(build, { undoStopBefore: false, undoStopAfter: false });
}
