import type { Outcome } from "@/lib/protocols/edit";
import { protocolById } from "@/lib/protocols/registry";
import type { Leftover } from "./leftovers";

/** Of work on an item that has gone to someone else. */
export function whatIsKept({ protocol }: { protocol: string }): string {
  return protocolById(protocol).procedure.isAdjudicated
    ? "What you submit on it is kept, but verifies nothing."
    : "You can still finish and submit it.";
}

/** What to tell of a submission or a skip. Nothing, where it went as expected. */
export function wordOnEnding(clip: string, outcome: Outcome): string | undefined {
  if (outcome.status === "refused") return `${clip} was not handed in. ${outcome.message}`;
  if (outcome.status === "applied" && outcome.overtaken) {
    return `${clip} had gone to someone else, or was changed by them. Your answers are kept, but theirs stand.`;
  }
  return undefined;
}

export function wordOnLeftover({ edit: { change }, outcome }: Leftover): string | undefined {
  if (change.type === "submit") return wordOnEnding("An earlier clip", outcome);
  return outcome.status === "refused" && change.type !== "activity"
    ? `An edit from an earlier visit was not saved. ${outcome.message}`
    : undefined;
}
