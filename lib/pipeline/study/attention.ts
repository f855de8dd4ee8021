import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import { type AttentionCheck, attentionChecks, type KeyedCheck } from "@/lib/protocols/care/attention";
import { workflowOf } from "../assignment/workflow";
import { protocolOf } from "../projects";

type Turn = Pick<Assignment, "id" | "basedOnId">;

/** Whatever the lead's switch says now, since it may have been on when the form was opened. A copy has none. */
export function checksOf(project: Project, { id, basedOnId }: Turn): KeyedCheck[] {
  const { protocol, settings } = protocolOf(project);
  if (protocol.procedure.medium !== "text" || basedOnId !== null) return [];
  return attentionChecks(protocol.form(settings), id);
}

export function shownChecks(project: Project, assignment: Turn): AttentionCheck[] {
  if (!workflowOf(project).attentionChecks) return [];
  return checksOf(project, assignment).map(({ after, field }) => ({ after, field }));
}
