import { counted } from "@/lib/formats/count";
import type { Answers } from "./answers";
import { fieldsOf } from "./field";
import type { EpisodeContext, Protocol } from "./protocol";
import { type Annotation, unjudgedFields, workingValues } from "./verdict";

/** Something that has to be settled before answers can be handed in. */
export interface Obstacle {
  episodeId: string | null;
  field: string | null;
  message: string;
}

/** An added episode that its author took away again is as if it had never been. */
export function isShown({ draft, rejection }: Annotation): boolean {
  return draft !== null || rejection === null;
}

/** The browser asks this to guide the person, and the server asks again before it verifies anything. */
export function obstaclesTo(answers: Answers, protocol: Protocol, context: EpisodeContext): Obstacle[] {
  if (answers.unsuitable !== null) return [];
  const shown = answers.annotations.filter(isShown);
  if (shown.length === 0) {
    return [
      {
        episodeId: null,
        field: null,
        message: "This clip has no chain. Add one, or mark the clip unsuitable.",
      },
    ];
  }
  const fields = fieldsOf(protocol.form(context.settings));
  return shown.flatMap((annotation, index): Obstacle[] => {
    if (annotation.rejection !== null) return [];
    const obstacle = (field: string | null, message: string): Obstacle => ({
      episodeId: annotation.id,
      field,
      message: protocol.procedure.isAdjudicated ? `Chain ${index + 1}: ${message}` : message,
    });
    const unjudged = unjudgedFields(fields, annotation);
    const errors = protocol
      .check(workingValues(fields, annotation), { ...context, evidence: annotation.evidence })
      .filter((finding) => finding.severity === "error")
      .map((finding) => obstacle(finding.field, finding.message));
    if (!unjudged[0]) return errors;
    return [
      obstacle(unjudged[0].key, `${counted(unjudged.length, "drafted field")} with no verdict.`),
      ...errors,
    ];
  });
}
