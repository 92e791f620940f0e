// Asks the server, and says what happened in the parameters that docs/other-editors.md describes.
import type * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { editorOf, type Moment } from "./moment";
import { setting } from "./settings";

/** VS Code may still show an answer that is a few keys old. */
const N_REMEMBERED = 100;

export interface Offer {
  text: string;
  range: vscode.Range;
  /** Set if `text` ends in a space that autoSpace may add. */
  spaceTakenBackBy: string | undefined;
}

/** What a suggestion runs once it is in the text. */
export function onAccept(wasStrayClick = () => false): vscode.Command {
  return { title: "", command: "foreword.accepted", arguments: [wasStrayClick] };
}

interface Answer<Item> {
  items: Item[];
  spaceTakenBackBy?: string;
}

export class Offers {
  private recent: Offer[] = [];

  constructor(private readonly client: lsp.BaseLanguageClient) {}

  /** The recent offer that stands in its place in the text, and ends at this offset. */
  endingAt(document: vscode.TextDocument, offset: number): Offer | undefined {
    const end = document.positionAt(offset);
    const before = document.lineAt(end).text.slice(0, end.character);
    return this.recent.find(
      ({ text, range }) =>
        range.start.line === end.line &&
        // An added space may have been taken back since.
        [0, 1].includes(range.start.character + text.length - end.character) &&
        before.endsWith(text),
    );
  }

  async rows(moment: Moment, how: { automatic: boolean; afterPause?: boolean }) {
    type Item = { textEdit: lsp.TextEdit };
    const answer = await this.ask<Item>("textDocument/completion", moment, how);
    return answer.items.map(({ textEdit }) =>
      this.offer(moment, textEdit.newText, textEdit.range, answer),
    );
  }

  async ghost(moment: Moment) {
    type Item = { insertText: string; range: lsp.Range };
    const howeverUnsure = moment.isAccept || moment.cause.kind === "asked";
    const context = { triggerKind: howeverUnsure ? 1 : 2 };
    const answer = await this.ask<Item>("textDocument/inlineCompletion", moment, { context });
    const [item] = answer.items;
    return item && this.offer(moment, item.insertText, item.range, answer);
  }

  private async ask<Item>(method: string, moment: Moment, how: object): Promise<Answer<Item>> {
    const { document, position } = moment;
    const params = {
      ...this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
      ...how,
      accepted: moment.isAccept,
      autoSpace: setting("autoSpace") && (editorOf(document)?.selections.length ?? 1) === 1,
    };
    return this.client.sendRequest<Answer<Item>>(method, params).catch((error) => {
      this.client.error(`${method} failed`, error);
      return { items: [] };
    });
  }

  private offer(moment: Moment, text: string, at: lsp.Range, answer: Answer<unknown>): Offer {
    const range = this.client.protocol2CodeConverter.asRange(at);
    const next = moment.document.lineAt(range.end).text.charAt(range.end.character);
    const hasSpace = /\s/.test(text.slice(-1) + next);
    const spaceTakenBackBy = hasSpace ? undefined : answer.spaceTakenBackBy;
    const offer = {
      text: spaceTakenBackBy === undefined ? text : `${text} `,
      range,
      spaceTakenBackBy,
    };
    this.recent = [offer, ...this.recent.slice(0, N_REMEMBERED)];
    return offer;
  }
}
