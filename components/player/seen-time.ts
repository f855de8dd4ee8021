const TICKS_PER_SECOND = 10;
/** More than playing moves between two looks at the time. */
const JUMP_SECONDS = 1.5;

const tickOf = (time: number): number => Math.floor(time * TICKS_PER_SECOND);

/**
 * Which moments of a video have been on screen. The element's own `played` is no use: after a seek made while the
 * video was loading, it can cover all that the seek passed over.
 */
export class SeenTime {
  private readonly ticks = new Set<number>();
  private last: number | undefined;

  /** The video shows `time`, and has played up to it since the last call, unless it jumped. */
  see(time: number): void {
    const { last = time } = this;
    const from = time > last && time - last <= JUMP_SECONDS ? last : time;
    for (let tick = tickOf(from); tick <= tickOf(time); tick++) this.ticks.add(tick);
    this.last = time;
  }

  jump(): void {
    this.last = undefined;
  }

  shareOf(start: number, end: number): number {
    const [first, last] = [tickOf(start), tickOf(end)];
    const seen = [...this.ticks].filter((tick) => first <= tick && tick <= last);
    return seen.length / (last - first + 1);
  }
}
