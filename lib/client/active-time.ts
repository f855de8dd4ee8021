/** A longer gap between two signs of work is idle time, and none of it counts. */
export const IDLE_MS = 30_000;

/** Adds up the time between signs of work, for the episode that each gap was spent on. */
export class ActiveTime {
  private last: { at: number; episodeId: string } | undefined;
  private unreported = new Map<string, number>();

  /** A key, a move of the pointer, or a frame played. Undefined where no episode is open, or the tab is left. */
  signOfWork(episodeId: string | undefined, at: number): void {
    const { last } = this;
    if (last && at - last.at <= IDLE_MS) {
      this.unreported.set(last.episodeId, (this.unreported.get(last.episodeId) ?? 0) + at - last.at);
    }
    this.last = episodeId === undefined ? undefined : { at, episodeId };
  }

  /** Milliseconds by episode, since the last call. */
  take(): Map<string, number> {
    const taken = this.unreported;
    this.unreported = new Map();
    return taken;
  }
}
