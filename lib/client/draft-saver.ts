import { addConduct, type Conduct, NO_CONDUCT } from "@/lib/protocols/care/conduct";
import { ApiError } from "./api";
import { Store } from "./store";

const SAVE_AFTER_MS = 800;
const RETRY_MS = 3000;

interface DraftState {
  text: string;
  isSaved: boolean;
  /** Why the last attempt to save failed. */
  trouble: Error | null;
}

export interface SentDraft {
  text: string;
  conduct: Conduct;
}

/** Text that the server lacks waits here. localStorage writes at once, and so survives a tab that is closed mid-word. */
function keepUnsent(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch (error) {
    console.warn("This browser cannot keep unsent text.", error);
  }
}

function unsent(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Saves an author's text as they type, one request at a time, again and again until the server has the latest. */
export class DraftSaver extends Store<DraftState> {
  private readonly key: string;
  private conduct = NO_CONDUCT;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    participationId: string,
    saved: string,
    private readonly send: (draft: SentDraft) => Promise<void>,
  ) {
    const key = `undertone-draft/${participationId}`;
    const text = unsent(key) ?? saved;
    super({ text, isSaved: text === saved, trouble: null });
    this.key = key;
  }

  type(text: string, conduct: Conduct): void {
    keepUnsent(this.key, text);
    this.conduct = addConduct(this.conduct, conduct);
    this.set({ text, isSaved: false });
    this.saveIn(SAVE_AFTER_MS);
  }

  /** It never rejects: `state.trouble` has the cause. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      await this.inTurn(() => (this.state.isSaved ? Promise.resolve() : this.deliver(this.send)));
    } catch (error) {
      this.set({ trouble: error instanceof Error ? error : new Error(String(error)) });
      if (error instanceof ApiError && error.isPassing) this.saveIn(RETRY_MS);
    }
  }

  /** Sends the text through `approve`, behind any save that is under way. */
  handIn(approve: (draft: SentDraft) => Promise<void>): Promise<void> {
    return this.inTurn(() => this.deliver(approve));
  }

  private saveIn(delayMs: number): void {
    this.timer ??= setTimeout(() => void this.flush(), delayMs);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async deliver(send: (draft: SentDraft) => Promise<void>): Promise<void> {
    const draft = { text: this.state.text, conduct: this.conduct };
    this.conduct = NO_CONDUCT;
    // The counts are not sent twice: the server may have had them, and a doubled count would flag an honest author.
    await send(draft);
    const isSaved = this.state.text === draft.text;
    if (isSaved) keepUnsent(this.key, null);
    this.set({ isSaved, trouble: null });
  }
}
