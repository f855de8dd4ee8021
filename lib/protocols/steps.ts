import { fieldsOf, type Form } from "./field";
import type { EpisodeContext, Protocol } from "./protocol";
import { type Annotation, workingValues } from "./verdict";

export function stageIndexOf(form: Form, fieldKey: string): number {
  return form.findIndex((stage) => fieldsOf([stage]).some(({ key }) => key === fieldKey));
}

/** How many stages are complete, counted from the first. The next is the last that takes answers. */
export function completeStages(protocol: Protocol, annotation: Annotation, context: EpisodeContext): number {
  const form = protocol.form(context.settings);
  const faulty = protocol
    .check(workingValues(fieldsOf(form), annotation), { ...context, evidence: annotation.evidence })
    .flatMap(({ severity, field }) => (severity === "error" && field ? [stageIndexOf(form, field)] : []));
  return Math.min(form.length, ...faulty);
}
