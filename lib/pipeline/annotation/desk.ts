import type { Transaction } from "@/lib/platform/database/client";
import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import type { Outcome } from "@/lib/protocols/edit";

/** What an edit is applied on, inside its transaction. */
export interface Desk {
  tx: Transaction;
  project: Project;
  /** Locked, and replaced whenever an edit changes it. */
  assignment: Assignment;
}

export const APPLIED: Outcome = { status: "applied" };

export function refused(message: string): Outcome {
  return { status: "refused", message };
}
