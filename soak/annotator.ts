import { randomUUID } from "node:crypto";
import { Sitting } from "@/lib/client/sitting";
import type { Random } from "@/lib/stats/random";
import { pauseAbout } from "./chance";
import { makeMove } from "./moves";
import { type Browser, Tab } from "./tab";

const RELOAD_CHANCE = 0.02;
const SKIP_CHANCE = 0.005;

/** Someone at the workbench. The claims, the fetching ahead, the outbox and its retries are the browser's own code. */
export class Annotator {
  /** Names the shelf of unsent edits, which outlasts a tab. */
  private readonly shelfName = randomUUID();
  private page: { tab: Tab; sitting: Sitting };

  constructor(
    private readonly browser: Browser,
    private readonly projectId: string,
    private readonly random: Random,
  ) {
    this.page = this.openPage();
  }

  /** Whether the page shows a clip or why there is none, and not that it is waiting. */
  get isServed(): boolean {
    const { current, why } = this.page.sitting.state;
    return current !== undefined || why !== undefined;
  }

  async work(pauseMs: number, stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      if (this.random() < RELOAD_CHANCE) {
        this.page.tab.close();
        this.page = this.openPage();
      } else this.page.tab.run(() => this.move());
      await pauseAbout(pauseMs, this.random, stop);
    }
  }

  leave(): void {
    this.page.tab.close();
  }

  private openPage(): { tab: Tab; sitting: Sitting } {
    const tab = new Tab(this.browser);
    const sitting = new Sitting(this.shelfName, this.projectId);
    void tab.run(() => sitting.open());
    return { tab, sitting };
  }

  private move(): void {
    const { sitting } = this.page;
    const { current, why } = sitting.state;
    if (why) void sitting.open();
    if (!current) return;
    if (this.random() < SKIP_CHANCE) void sitting.finish({ type: "skip", reason: "The sound is poor." });
    else if (!makeMove(current, this.random)) void sitting.finish({ type: "submit" });
    this.browser.ledger.noteMade(current.assignment.id, current.sheet.outbox.state.waiting);
  }
}
