import * as vscode from "vscode";

const IN_WORD = /^[\p{L}\p{M}\p{N}'’]+$/u;
const ONE_KEY = /^(?:.|\r?\n[ \t]*)$/u;
const CLOSED_PAIR = /^(?:\(\)|\[\]|\{\}|""|'')$/;

export type Cause =
  { kind: "typed"; key: string } | { kind: "deleted" } | { kind: "accepted" } | { kind: "asked" };

/** Where the writer's last act left the cursor. Nothing is offered anywhere else. */
export class Moment {
  readonly position: vscode.Position;
  private readonly version: number;

  constructor(
    readonly document: vscode.TextDocument,
    readonly offset: number,
    readonly cause: Cause,
  ) {
    this.position = document.positionAt(offset);
    this.version = document.version;
  }

  /** Undefined for a paste, an undo, typing at several cursors and the like. */
  static ofKey({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent) {
    const [change, ...others] = contentChanges;
    if (!change || others.length > 0 || reason !== undefined) {
      return undefined;
    }
    if (change.text === "" && change.rangeLength === 1) {
      const cursor = editorOf(document)?.selection.active ?? change.range.end;
      return cursor.isEqual(change.range.end)
        ? new Moment(document, change.rangeOffset, { kind: "deleted" })
        : undefined;
    }
    const key = CLOSED_PAIR.test(change.text) ? change.text.charAt(0) : change.text;
    return ONE_KEY.test(key)
      ? new Moment(document, change.rangeOffset + key.length, { kind: "typed", key })
      : undefined;
  }

  get isAccept(): boolean {
    return this.cause.kind === "accepted";
  }

  get key(): string | undefined {
    return this.cause.kind === "typed" ? this.cause.key : undefined;
  }

  get staysInWord(): boolean {
    return this.cause.kind === "deleted" || IN_WORD.test(this.key ?? "");
  }

  isAt(document: vscode.TextDocument, position: vscode.Position): boolean {
    return (
      document === this.document &&
      document.version === this.version &&
      position.isEqual(this.position)
    );
  }
}

/** The Source Control box has none. */
export function editorOf(document: vscode.TextDocument): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document === document ? editor : undefined;
}
