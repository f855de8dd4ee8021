import { setImmediate } from "node:timers/promises";

/** A save takes several trips to the database, and each may wait this long. */
const TURN_MS = 2;

export type GiveWay = () => Promise<void> | undefined;

/** For a long computation to await often: once its turn is up, whatever else the server has to do goes first. */
export function takingTurns(): GiveWay {
  let turnEnds = performance.now() + TURN_MS;
  async function wait(): Promise<void> {
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  }
  return () => (performance.now() < turnEnds ? undefined : wait());
}

export async function mapInTurns<T, U>(
  list: readonly T[],
  giveWay: GiveWay,
  map: (each: T) => U,
): Promise<U[]> {
  const mapped: U[] = [];
  for (const each of list) {
    mapped.push(map(each));
    await giveWay();
  }
  return mapped;
}
