import type { Transaction } from "@/lib/platform/database/client";
import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import type { Outcome } from "@/lib/protocols/edit";
import type { Values } from "@/lib/protocols/field";
import { lockAssignment } from "./assignment";

/** What an edit is applied on, inside its transaction. */
export interface Desk {
  tx: Transaction;
  project: Project;
  /** Locked, and replaced whenever an edit changes it. */
  assignment: Assignment;
  /** By episode, for those that an edit in this transaction has touched. Empty for an added one. */
  drafts: Map<string, Values>;
}

export async function openDesk(tx: Transaction, project: Project, assignmentId: string): Promise<Desk> {
  return { tx, project, assignment: await lockAssignment(tx, assignmentId), drafts: new Map() };
}

export const APPLIED: Outcome = { status: "applied" };

export function refused(message: string): Outcome {
  return { status: "refused", message };
}
