// Gives lib/client what it takes from a browser: IndexedDB, and a fetch that knows the site and the cookies.
import "fake-indexeddb/auto";
import { AsyncLocalStorage } from "node:async_hooks";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import type { Ledger } from "./ledger";

export interface Browser {
  origin: string;
  cookies: Map<string, string>;
  ledger: Ledger;
}

const SAVE_PATH = /\/assignments\/([^/]+)\/edits$/;
const openTab = new AsyncLocalStorage<Tab>();
const nodeFetch = globalThis.fetch;

function never(): Promise<never> {
  return new Promise(() => undefined);
}

export class Tab {
  private isClosed = false;

  constructor(readonly browser: Browser) {}

  /** Whatever `work` fetches, now or from its timers, goes out from this tab. */
  run<T>(work: () => T): T {
    return openTab.run(this, work);
  }

  /** Its requests in flight go on, but it hears no answer and sends no more. */
  close(): void {
    this.isClosed = true;
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    if (this.isClosed) return never();
    const assignmentId = SAVE_PATH.exec(path)?.[1];
    const answer = assignmentId ? this.save(assignmentId, path, init) : this.request(path, init);
    return answer.finally(() => (this.isClosed ? never() : undefined));
  }

  private async request(path: string, init: RequestInit): Promise<Response> {
    const { origin, cookies, ledger } = this.browser;
    const headers = new Headers(init.headers);
    headers.set("origin", origin);
    headers.set("cookie", [...cookies.values()].join("; "));
    const response = await nodeFetch(`${origin}${path}`, { ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      cookies.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
    }
    if ([401, 500].includes(response.status)) ledger.errors.push(`${path} answered ${response.status}.`);
    return response;
  }

  private async save(assignmentId: string, path: string, init: RequestInit): Promise<Response> {
    const { ledger } = this.browser;
    const { edits } = JSON.parse(init.body as string) as { edits: Edit[] };
    ledger.noteMade(assignmentId, edits);
    ledger.noteSent(edits);
    ledger.savesInFlight++;
    try {
      const response = await this.request(path, init);
      if (!response.ok) return response;
      const text = await response.text();
      const { outcomes } = JSON.parse(text) as { outcomes: Outcome[] };
      for (const [index, edit] of edits.entries()) {
        const outcome = outcomes[index];
        if (outcome) ledger.noteAnswer(edit, outcome);
      }
      return new Response(text, response);
    } finally {
      ledger.savesInFlight--;
    }
  }
}

globalThis.fetch = (address, init) => {
  const tab = openTab.getStore();
  return tab && typeof address === "string" ? tab.fetch(address, init) : nodeFetch(address, init);
};
