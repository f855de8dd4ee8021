import type { Transaction } from "@/lib/platform/database/client";
import type { Run, StepState } from "@/lib/platform/database/generated/client";
import type { Timing } from "./timing";

export interface StepAtWork {
  key: string;
  /** Null in a step that is about no item of the project. */
  itemId: string | null;
  /** Aborts when the run is cancelled, stopped, handed back or lost to another worker. */
  signal: AbortSignal;
  /** Says what the step is waiting for; null once it goes on. */
  note: (text: string | null) => Promise<void>;
  /** Ends the step in the transaction that stores its result. Throws where the worker has lost the run. */
  settle: (tx: Transaction, state: Exclude<StepState, "waiting">, message?: string) => Promise<void>;
}

export interface RunPlan {
  concurrency: number;
  /**
   * May be called again for the same step, after a crash, an outage or a pause. A step that returns without settling is
   * done. An ExpectedError fails the step; a RunStopped ends the run and leaves the step waiting.
   */
  work: (step: StepAtWork) => Promise<void>;
}

/** What a kind of run provides. It is called each time a worker takes the run up; an error stops the run. */
export type PlanRun = (run: Run, timing: Timing) => Promise<RunPlan>;

/** A fault that every further step would meet too. */
export class RunStopped extends Error {
  override readonly name = "RunStopped";
}

/** Leaves the step waiting, for when its run is resumed. */
export class RunPaused extends Error {
  override readonly name = "RunPaused";
}

/** For the kinds of run whose every step has an item. */
export function itemIdOf({ key, itemId }: StepAtWork): string {
  if (itemId === null) throw new Error(`The step "${key}" has no item.`);
  return itemId;
}
