import * as vscode from "vscode";
import { Moment } from "./moment";
import { type Offer, type Offers, onAccept } from "./offers";
import { allowsGhost } from "./preferences";
import { isOnIn } from "./settings";

const TRIGGER = "editor.action.inlineSuggest.trigger";

export class GhostText implements vscode.InlineCompletionItemProvider {
  /** The last answer, which VS Code keeps showing while the writer types along it. */
  offered: Offer | undefined;
  private isRequested = false;

  constructor(
    private readonly offers: Offers,
    private readonly currentMoment: () => Moment | undefined,
    private readonly onChange: () => void,
  ) {}

  /** VS Code asks by itself after a key. This asks at other times, and waits for the answer. */
  async show() {
    await vscode.commands.executeCommand(TRIGGER, { providerId: "foreword.foreword:*" });
  }

  /** Other extensions use the same key for this, so they are asked too. */
  async request() {
    this.isRequested = true;
    await vscode.commands.executeCommand(TRIGGER);
    this.isRequested = false;
  }

  /** The trigger kind is ignored, since a mere hover counts as an explicit request. */
  async provideInlineCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    context: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ) {
    const moment = context.selectedCompletionInfo ? undefined : this.momentAt(document, position);
    const offer = moment && (await this.offers.ghost(moment));
    if (token.isCancellationRequested) {
      return undefined;
    }
    this.offered = offer;
    this.onChange();
    return offer && [new vscode.InlineCompletionItem(offer.text, offer.range, onAccept())];
  }

  private momentAt(document: vscode.TextDocument, position: vscode.Position) {
    if (this.isRequested && isOnIn(document)) {
      return new Moment(document, document.offsetAt(position), { kind: "asked" });
    }
    const moment = this.currentMoment();
    return moment?.isAt(document, position) && allowsGhost(document) ? moment : undefined;
  }
}
