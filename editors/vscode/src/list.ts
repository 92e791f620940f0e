// The list of words. VS Code's suggest widget shows it, and is shared with other completions.
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { setContext } from "./context";
import { editorOf, Moment } from "./moment";
import { type Offer, type Offers, onAccept } from "./offers";
import { hasOwnCompletion, isProbe } from "./ownCompletions";
import {
  allowsGhost,
  allowsList,
  highlightsFirstRow,
  keyboardIsMac,
  ownListDelayMs,
} from "./preferences";
import { isOnIn, setting } from "./settings";

const N_PICK_KEYS = 5;
/** A language's own list has this long to open first, and is then left alone. */
const HEAD_START_MS = 60;
const LONGEST_OPENING_MS = 2000;

class Latch {
  release!: () => void;
  readonly released = new Promise<void>((resolve) => {
    this.release = resolve;
  });
}

/** What may open after one moment. The next moment cancels it. */
interface Plan {
  moment: Moment;
  /** Absent if the list opens at once, and then stays open and narrows. */
  pause: Promise<void> | undefined;
  givesWay: Promise<boolean>;
  /** VS Code has asked for this list, or has been told to. */
  isStarted: boolean;
  cancelled: Latch;
  /** Settles when the list is on screen, or will not come. */
  done: Latch;
}

interface Shown {
  language: string;
  rows: vscode.CompletionItem[];
  narrows: boolean;
  coversText: boolean;
  isEntered: boolean;
  hasHighlight: boolean;
  /** The keys have moved the highlight. */
  wasSteered: boolean;
}

export class WordList implements vscode.CompletionItemProvider {
  private plan: Plan | undefined;
  private shown: Shown | undefined;
  private lastShown: Shown | undefined;
  private isRequested = false;
  /** A list that was asked for or entered stays until the word ends. */
  private isKept = false;

  constructor(
    private readonly offers: Offers,
    private readonly onChange: () => void,
  ) {}

  get isShown(): boolean {
    return this.shown !== undefined;
  }

  async request() {
    this.dropPlan();
    this.isRequested = this.isKept = true;
    await vscode.commands.executeCommand("editor.action.triggerSuggest");
  }

  enter() {
    if (this.shown) {
      this.shown.isEntered = this.isKept = true;
      void this.describe(this.shown);
    }
  }

  /** The list has closed by the time that a binding can say so. */
  noteAcceptByKey() {
    if (this.lastShown) {
      this.lastShown.isEntered = true;
    }
  }

  /** Settles once a list that opens at once is on screen, or will not come. */
  async follow(moment: Moment | undefined) {
    this.dropPlan();
    this.isRequested = false;
    this.isKept &&= moment?.staysInWord ?? false;
    // A deletion, a space or a letter in a list that narrows leaves it on screen until we answer.
    const lingers = moment?.cause.kind === "deleted" || moment?.key === " ";
    if (!lingers && !(moment?.staysInWord && this.shown?.narrows)) {
      void this.describe(undefined);
    }
    const mayOpen = moment && (moment.staysInWord || moment.key === " " || moment.isAccept);
    if (!mayOpen || !(this.isKept || allowsList(moment))) {
      return;
    }
    const waits = setting("display") === "auto" && !this.isKept;
    const plan: Plan = {
      moment,
      pause: waits ? sleep(setting("listDelayMs")) : undefined,
      givesWay: moment.staysInWord
        ? hasOwnCompletion(moment).catch(() => false)
        : Promise.resolve(false),
      isStarted: false,
      cancelled: new Latch(),
      done: new Latch(),
    };
    this.plan = plan;
    void this.open(plan);
    if (!waits) {
      await Promise.race([plan.done.released, sleep(LONGEST_OPENING_MS)]);
    }
  }

  private dropPlan() {
    this.plan?.cancelled.release();
    this.plan?.done.release();
    this.plan = undefined;
  }

  /**
   * The command takes the focus, so it cannot wait for the pause: the writer may be in the terminal
   * by then. It runs now, and the answer waits, which VS Code drops if the focus or cursor moves.
   */
  private async open(plan: Plan) {
    const { moment } = plan;
    const givesWay = await plan.givesWay;
    const ownDelay = moment.staysInWord ? ownListDelayMs(moment.document) : undefined;
    // Any delay also lets the server hear of the edit first.
    await sleep(ownDelay === undefined ? 0 : ownDelay + HEAD_START_MS);
    const isDue = () => this.plan === plan && !plan.isStarted;
    // Their list needs the command too: VS Code skips a letter typed while an answer is awaited.
    const hasWords =
      isDue() && (givesWay || (await this.offers.rows(moment, { automatic: true })).length > 0);
    if (isDue() && hasWords) {
      plan.isStarted = true;
      await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
    } else if (isDue()) {
      plan.done.release();
    }
  }

  async provideCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
    context: vscode.CompletionContext,
  ) {
    if (isProbe(context)) {
      return undefined;
    }
    if (this.isRequested && isOnIn(document)) {
      const moment = new Moment(document, document.offsetAt(position), { kind: "asked" });
      const offers = await this.offers.rows(moment, { automatic: false });
      return this.present(moment, offers, token, { narrows: true, isEntered: true });
    }
    const planned = this.plan?.moment.isAt(document, position) ? this.plan : undefined;
    const plan = (await planned?.givesWay) ? undefined : planned;
    if (plan && !plan.pause) {
      plan.isStarted = true;
      const offers = await this.offers.rows(plan.moment, { automatic: true });
      return this.present(plan.moment, offers, token, { narrows: true, isEntered: false });
    }
    const atSpace = context.triggerCharacter === " " && !this.shown;
    if (plan && (plan.isStarted || atSpace)) {
      plan.isStarted = true;
      return this.answerAfterPause(plan, token);
    }
    void this.describe(undefined);
    return undefined;
  }

  private async answerAfterPause(plan: Plan, token: vscode.CancellationToken) {
    const { moment } = plan;
    const dropped = new Promise((resolve) => token.onCancellationRequested(resolve));
    await Promise.race([plan.pause, plan.cancelled.released, dropped]);
    const isDue = () => this.plan === plan && !token.isCancellationRequested;
    const how = { automatic: true, afterPause: allowsGhost(moment.document) };
    const offers = isDue() ? await this.offers.rows(moment, how) : [];
    if (isDue() && offers.length > 0) {
      return this.present(moment, offers, token, { narrows: false, isEntered: false });
    }
    // An empty answer lets other completions show, which only a letter may do.
    const showsOwnList = ownListDelayMs(moment.document) !== undefined;
    if (!(showsOwnList && moment.staysInWord)) {
      await Promise.race(showsOwnList ? [plan.cancelled.released, dropped] : [dropped]);
    }
    return undefined;
  }

  /** VS Code resolves a row when it is highlighted, and so tells that the list is on screen. */
  resolveCompletionItem(row: vscode.CompletionItem) {
    if (this.shown?.rows.includes(row)) {
      const isFirst = row === this.shown.rows[0];
      if (!isFirst && !this.shown.hasHighlight && highlightsFirstRow()) {
        // VS Code starts on the row that matches the ghost text, where Tab would surprise.
        void vscode.commands.executeCommand("selectFirstSuggestion");
      }
      this.shown.wasSteered ||= this.shown.hasHighlight && !isFirst;
      this.shown.hasHighlight = true;
      this.plan?.done.release();
    }
    return row;
  }

  private async present(
    moment: Moment,
    offers: Offer[],
    token: vscode.CancellationToken,
    how: { narrows: boolean; isEntered: boolean },
  ) {
    if (token.isCancellationRequested) {
      return undefined;
    }
    if (offers.length === 0) {
      if (this.plan?.moment === moment) {
        this.plan.done.release();
      }
      void this.describe(undefined);
      return undefined;
    }
    const { document } = moment;
    const wasStrayClick = () => shown.coversText && !shown.isEntered && !shown.wasSteered;
    const shown: Shown = {
      ...how,
      language: document.languageId,
      rows: offers.map((offer, rank) => row(document, offer, rank, wasStrayClick)),
      coversText: coversText(moment),
      hasHighlight: false,
      wasSteered: false,
    };
    this.lastShown = shown;
    // Awaited, so that the keys are safe before the list appears.
    await this.describe(shown);
    return new vscode.CompletionList(shown.rows, shown.narrows);
  }

  private describe(shown: Shown | undefined) {
    this.shown = shown;
    this.onChange();
    return Promise.all([
      setContext("listIn", shown ? [shown.language] : []),
      setContext("listLength", shown?.rows.length ?? 0),
      setContext("inList", shown?.isEntered ?? false),
      setContext("listCoversText", shown?.coversText ?? false),
    ]);
  }
}

function row(
  document: vscode.TextDocument,
  offer: Offer,
  rank: number,
  wasStrayClick: () => boolean,
): vscode.CompletionItem {
  // On a Mac, Option and a digit types a character.
  const pickKey = `${keyboardIsMac() ? "⌃" : "Alt+"}${rank + 1}`;
  return {
    label: { label: offer.text.trim(), description: rank < N_PICK_KEYS ? pickKey : undefined },
    kind: vscode.CompletionItemKind.Text,
    insertText: offer.text,
    range: offer.range,
    keepWhitespace: true,
    sortText: String(rank).padStart(2, "0"),
    // All rows match equally, so their order stays. None matches after a further key, so a list
    // that does not narrow closes with that key.
    filterText: document.getText(offer.range) || " ",
    // Without this, a click would resolve the row too.
    additionalTextEdits: [],
    command: onAccept(wasStrayClick),
  };
}

/** Below the Source Control box is the Commit button. */
function coversText({ document, position }: Moment): boolean {
  const below = new vscode.Range(position, position.translate(N_PICK_KEYS * 2));
  return !editorOf(document) || /\S/.test(document.getText(below));
}
