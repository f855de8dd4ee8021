import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Caller } from "./call";
import type { Fault, FaultKind, Reply } from "./outcome";

/** How often a call is made in all, and whether giving up on it means giving up on the model. */
const POLICY: Readonly<Record<FaultKind, { tries: number; final: boolean }>> = {
  rate_limit: { tries: 10, final: true },
  unreachable: { tries: 6, final: true },
  server_error: { tries: 6, final: false },
  timeout: { tries: 2, final: false },
  bad_key: { tries: 1, final: true },
  no_quota: { tries: 1, final: true },
  unknown_model: { tries: 1, final: true },
  wrong_address: { tries: 1, final: true },
  no_video: { tries: 1, final: true },
  no_schemas: { tries: 1, final: false },
  too_large: { tries: 1, final: false },
  rejected: { tries: 1, final: false },
};

/** So many calls given up with no reply between them: the fault is not in any one request. */
const FAILURES_IN_A_ROW = 5;
const MAX_DOUBLINGS = 5;
const MAX_RETRY_AFTER_MS = 15 * 60_000;

/** A call was given up. Where `final`, further calls would fail too. */
export class CallFailed extends Error {
  override readonly name = "CallFailed";

  constructor(
    message: string,
    readonly final: boolean,
  ) {
    super(message);
  }
}

/** `note` hears what the call is waiting for, and null when it goes on. */
export type PatientCaller = (call: Call, note: (text: string | null) => Promise<void>) => Promise<Reply>;

/** Retries what can pass. All calls through one such caller pause together, so that the whole run slows. */
export function withBackOff(caller: Caller, firstWaitMs: number): PatientCaller {
  let pausedUntil = 0;
  let replies = 0;
  let failuresInARow = 0;

  async function waitOutPause(signal: AbortSignal): Promise<void> {
    while (performance.now() < pausedUntil) {
      // The jitter keeps the waiting calls from all arriving in the same instant.
      const jitter = (Math.random() * firstWaitMs) / 2;
      await sleep(pausedUntil - performance.now() + jitter, undefined, { signal });
    }
  }

  function giveUp({ kind, message }: Fault, tries: number): CallFailed {
    const cause = tries > 1 ? `${message} Tried ${tries} times.` : message;
    if (POLICY[kind].final) return new CallFailed(cause, true);
    if (++failuresInARow < FAILURES_IN_A_ROW) return new CallFailed(cause, false);
    return new CallFailed(`${failuresInARow} requests in a row failed. ${cause}`, true);
  }

  return async (call, note) => {
    let repliesSeen = replies;
    for (let tries = 1; ; tries++) {
      await waitOutPause(call.signal);
      const outcome = await caller(call);
      if (outcome.kind === "reply") {
        replies++;
        failuresInARow = 0;
        return outcome;
      }
      const policy = POLICY[outcome.kind];
      // While other calls get through, the model is not out of reach: this one has only missed its turn.
      if (policy.final && replies > repliesSeen) tries = 1;
      repliesSeen = replies;
      if (tries >= policy.tries) throw giveUp(outcome, tries);

      const asked = outcome.retryAfterMs ?? 0;
      if (asked > MAX_RETRY_AFTER_MS) {
        throw new CallFailed(
          `${outcome.message} It asks for a wait of ${Math.ceil(asked / 60_000)} minutes.`,
          true,
        );
      }
      const waitMs = Math.max(asked, firstWaitMs * 2 ** Math.min(tries - 1, MAX_DOUBLINGS));
      pausedUntil = Math.max(pausedUntil, performance.now() + waitMs);
      await note(`${outcome.message} Trying again after ${Math.ceil(waitMs / 1000)} s.`);
      await waitOutPause(call.signal);
      await note(null);
    }
  };
}
