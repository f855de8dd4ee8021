import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "@/lib/stats/random";

export function oneOf<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** From half of `meanMs` to one and a half times. An abort ends it early. */
export function pauseAbout(meanMs: number, random: Random, signal?: AbortSignal): Promise<void> {
  return sleep(meanMs * (0.5 + random()), undefined, { signal }).catch(() => undefined);
}
