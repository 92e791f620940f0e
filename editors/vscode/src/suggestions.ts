// Follows what the writer does, and tells the list, the ghost text and autoSpace.
import * as vscode from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient/node";
import { AddedSpace, editQuietly } from "./autoSpace";
import { restOfKey, setContext } from "./context";
import { GhostText } from "./ghost";
import { WordList } from "./list";
import { editorOf, Moment } from "./moment";
import { type Offer, Offers } from "./offers";
import { allowsGhost } from "./preferences";
import { documentSelector, isOnIn, setting } from "./settings";

const ACCEPT_ROW = "acceptSelectedSuggestion";
const ACCEPT_GHOST = "editor.action.inlineSuggest.commit";

const run = vscode.commands.executeCommand;

export class Suggestions implements vscode.Disposable {
  readonly list: WordList;
  private readonly offers: Offers;
  private readonly ghost: GhostText;
  private readonly subscriptions: vscode.Disposable[];
  private moment: Moment | undefined;
  private isDismissed = false;
  private lastEdit: { document: vscode.TextDocument; text: string; end: number } | undefined;
  private spaces: AddedSpace[] = [];
  /** Settles when what follows the last accept is on screen. */
  private nextOffer: Promise<unknown> = Promise.resolve();
  private isAwaited = false;
  private heldTabs = Promise.resolve();

  constructor(client: BaseLanguageClient) {
    this.offers = new Offers(client);
    const describe = () => this.describe();
    this.list = new WordList(this.offers, describe);
    this.ghost = new GhostText(this.offers, () => this.moment, describe);
    this.subscriptions = [
      vscode.languages.registerCompletionItemProvider(documentSelector(), this.list, " "),
      vscode.languages.registerInlineCompletionItemProvider(documentSelector(), this.ghost),
      vscode.workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      vscode.workspace.onWillSaveTextDocument((event) => this.onSave(event)),
      vscode.window.onDidChangeTextEditorSelection((event) => this.onSelection(event)),
      vscode.window.onDidChangeActiveTextEditor(() => this.moveOn(undefined)),
      client.onNotification("foreword/refresh", () => this.refresh()),
    ];
    void setContext("languages", setting("languages"));
  }

  dispose() {
    vscode.Disposable.from(...this.subscriptions).dispose();
    void this.moveOn(undefined);
    void setContext("languages", []);
  }

  dismiss() {
    void this.moveOn(undefined);
    this.isDismissed = true;
  }

  async askForGhost() {
    await run("hideSuggestWidget");
    void this.moveOn(undefined);
    await this.ghost.request();
  }

  /** This can come after further keys, so `onEdit` sees to any accept that a key cannot explain. */
  async onAccepted(wasStrayClick: () => boolean) {
    const edit = this.lastEdit;
    const offer = edit && this.offers.endingAt(edit.document, edit.end);
    if (offer && !this.moment?.isAccept) {
      this.offerNext(edit.document, edit.end, offer);
    }
    if (offer && wasStrayClick()) {
      await restOfKey();
      if (wasStrayClick() && this.lastEdit === edit) {
        vscode.window.setStatusBarMessage("Foreword's list is closed. Redo takes the word.", 5000);
        await run("undo");
      }
    }
  }

  /** VS Code's own command also stops at a space, a mark or an apostrophe. */
  async acceptWord() {
    const offer = this.ghost.offered;
    let edit = this.lastEdit;
    let isWhole = false;
    while (!isWhole) {
      await run("editor.action.inlineSuggest.acceptNextWord");
      // The last part is accepted like the whole, and has been dealt with.
      if (this.lastEdit === edit || !this.lastEdit || this.moment?.isAccept || !offer) {
        return;
      }
      edit = this.lastEdit;
      const rest = offer.text.slice(edit.end - edit.document.offsetAt(offer.range.start));
      isWhole = /[\p{L}\p{N}]/u.test(edit.text) && !/^['’-]\p{L}/u.test(rest);
    }
    if (edit && offer) {
      const { document, end } = edit;
      const space = [vscode.TextEdit.insert(document.positionAt(end), " ")];
      if (offer.spaceTakenBackBy === undefined) {
        this.offerNext(document, end, offer);
      } else if (await editQuietly(document, space)) {
        this.offerNext(document, end + 1, offer);
      }
    }
  }

  /** Tab, when nothing shows but something did a moment ago. It waits for the next offer. */
  holdTab() {
    const isLate = !this.moment?.isAccept || !(this.isAwaited || this.isOffering);
    if (isLate) {
      return run("tab");
    }
    this.heldTabs = this.heldTabs.then(async () => {
      const moment = this.moment;
      await this.nextOffer;
      if (moment?.isAccept && moment === this.moment) {
        this.list.noteAcceptByKey();
        await run(this.list.isShown ? ACCEPT_ROW : ACCEPT_GHOST);
      }
      // Nothing came, so the next Tab is an ordinary one.
      if (moment?.isAccept && moment === this.moment) {
        await this.moveOn(undefined);
      }
    });
    return this.heldTabs;
  }

  private get isOffering(): boolean {
    return this.list.isShown || this.ghost.offered !== undefined;
  }

  private offerNext(document: vscode.TextDocument, end: number, offer: Offer) {
    if (offer.spaceTakenBackBy !== undefined) {
      this.spaces.push(new AddedSpace(document, end - 1, offer.spaceTakenBackBy));
    }
    const list = this.moveOn(new Moment(document, end, { kind: "accepted" }));
    const offered = Promise.all([list, allowsGhost(document) && this.ghost.show()]);
    this.nextOffer = offered;
    this.isAwaited = true;
    void offered.finally(() => {
      this.isAwaited &&= this.nextOffer !== offered;
    });
  }

  private onEdit(event: vscode.TextDocumentChangeEvent) {
    const { document, contentChanges } = event;
    const change = contentChanges.at(-1);
    if (!change || !isOnIn(document)) {
      return;
    }
    this.spaces = this.spaces.filter((space) => !space.isSettled);
    const wasSurplus = this.spacesIn(document)
      .map((space) => space.follow(contentChanges))
      .includes(true);
    if (wasSurplus) {
      return void this.resumeAfter(event);
    }
    const end = change.rangeOffset + change.text.length;
    this.lastEdit = { document, text: change.text, end };
    const typed = Moment.ofKey(event);
    const mayBeAccept = !typed && change.text && contentChanges.length === 1 && !event.reason;
    const accepted = mayBeAccept ? this.offers.endingAt(document, end) : undefined;
    if (accepted) {
      this.offerNext(document, end, accepted);
    } else if (!(this.isDismissed && typed?.staysInWord)) {
      void this.moveOn(typed);
    }
  }

  /** Taking a space back closes the list, and the writer has not moved on. */
  private async resumeAfter({ document, contentChanges }: vscode.TextDocumentChangeEvent) {
    const { offset = 0, cause } = this.moment ?? {};
    const nDeleted = contentChanges.filter((change) => change.rangeOffset < offset).length;
    const moment = cause && new Moment(document, offset - nDeleted, cause);
    this.moment = moment;
    await restOfKey();
    if (this.moment === moment) {
      await this.list.follow(moment);
    }
  }

  private onSelection({ textEditor, selections }: vscode.TextEditorSelectionChangeEvent) {
    const { document } = textEditor;
    const [first, ...others] = selections;
    const cursor = first?.isEmpty && others.length === 0 ? first.active : undefined;
    if (textEditor !== editorOf(document)) {
      return;
    }
    for (const space of this.spacesIn(document)) {
      void space.leaveFor(cursor && document.offsetAt(cursor));
    }
    const isAtEdit = cursor && document.offsetAt(cursor) === this.lastEdit?.end;
    if (!(cursor && this.moment?.isAt(document, cursor)) && !(this.isDismissed && isAtEdit)) {
      void this.moveOn(undefined);
    }
  }

  private onSave(event: vscode.TextDocumentWillSaveEvent) {
    if (event.reason === vscode.TextDocumentSaveReason.Manual) {
      event.waitUntil(Promise.all(this.spacesIn(event.document).map((space) => space.leaveFor())));
    }
  }

  private spacesIn(document: vscode.TextDocument) {
    return this.spaces.filter((space) => space.document === document);
  }

  private moveOn(moment: Moment | undefined) {
    this.moment = moment;
    this.isDismissed = false;
    if (!moment) {
      this.ghost.offered = undefined;
    }
    this.describe();
    return this.list.follow(moment);
  }

  /** The neural model has answered late. */
  private refresh() {
    if (this.moment && !this.list.isShown && allowsGhost(this.moment.document)) {
      void this.ghost.show();
    }
  }

  private describe() {
    void setContext("offering", this.isOffering || this.moment?.isAccept === true);
  }
}
