import { workflowOf } from "@/lib/pipeline/assignment/workflow";
import { db } from "@/lib/platform/database/client";

/** The clips that more people hold than they have places, or that one person holds twice. */
export async function findOverAssigned(): Promise<string[]> {
  const items = await db().item.findMany({
    include: {
      project: true,
      slots: true,
      assignments: { where: { kind: "normal", state: { in: ["reserved", "leased", "submitted"] } } },
    },
  });
  return items.flatMap(({ key, project, slots, assignments }) => {
    const places = Math.min(slots.length, workflowOf(project).annotators);
    if (assignments.length > places) return `"${key}" has ${assignments.length} people in ${places} places.`;
    if (new Set(assignments.map(({ userId }) => userId)).size < assignments.length)
      return `Someone has "${key}" twice.`;
    const isPlaced = assignments.every(({ id }) => slots.some(({ assignmentId }) => assignmentId === id));
    return isPlaced ? [] : `Someone has "${key}" without a place on it.`;
  });
}
