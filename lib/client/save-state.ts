import type { ApiError } from "./api";
import type { Outbox } from "./outbox";
import { Store } from "./store";

/** What waits in all of a sitting's outboxes together, so that the header is true of earlier clips too. */
export class SaveState extends Store<{ waiting: number; trouble: ApiError | null }> {
  private readonly busy = new Set<Outbox>();

  constructor() {
    super({ waiting: 0, trouble: null });
  }

  follow(outbox: Outbox): void {
    outbox.subscribe(() => {
      if (outbox.state.waiting.length > 0) this.busy.add(outbox);
      else this.busy.delete(outbox);
      const states = Array.from(this.busy, ({ state }) => state);
      // Reports of active time are no edits of the person's.
      const edits = states
        .flatMap((state) => state.waiting)
        .filter(({ change }) => change.type !== "activity");
      const waiting = new Set(edits.map(({ id }) => id)).size;
      const trouble = states.find((state) => state.trouble)?.trouble ?? null;
      if (waiting !== this.state.waiting || trouble !== this.state.trouble) this.set({ waiting, trouble });
    });
  }

  /** Tries again at once, without waiting for the next retry. */
  flush(): void {
    for (const outbox of this.busy) void outbox.flush();
  }
}
