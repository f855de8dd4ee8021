import type { AttentionCheck } from "./care/attention";
import { fieldsOf, type Form, type Stage, type Values } from "./field";
import type { Finding } from "./protocol";

/** A stage as a rater meets it. */
export interface Step {
  stage: Stage;
  title: string;
  total: number;
  /** By field, in the order of the form: what stands between it and the next step. */
  open: ReadonlyMap<string, string>;
}

const WHAT_TO_DO: Partial<Record<string, string>> = {
  text: "Please write a few words here.",
  choice: "Please choose one.",
  set: "Please tick at least one box.",
};

export function withChecks(form: Form, checks: readonly AttentionCheck[]): Form {
  const following = (key: string): AttentionCheck["field"][] =>
    checks.filter(({ after }) => after === key).map(({ field }) => field);
  return form.map((stage) => ({
    ...stage,
    groups: stage.groups.map((group) => ({
      ...group,
      fields: group.fields.flatMap((field) => [field, ...following(field.key)]),
    })),
  }));
}

/** `required` may not stay empty. Any other set is still asked: someone has to say that none of it applies. */
export function stepsOf(
  form: Form,
  given: {
    values: Values;
    findings: readonly Finding[];
    required: ReadonlySet<string>;
    none: ReadonlySet<string>;
  },
): Step[] {
  const { values, findings, required, none } = given;
  return form.map((stage, index) => {
    const fields = fieldsOf([stage]);
    const open = new Map<string, string>();
    for (const { key, kind } of fields) {
      const isAsked = required.has(key) || (kind === "set" && !none.has(key));
      const fault = findings.find(({ severity, field }) => severity === "error" && field === key)?.message;
      const message = values[key] === undefined && isAsked ? (WHAT_TO_DO[kind] ?? fault) : fault;
      if (message) open.set(key, message);
    }
    return { stage, title: stage.title ?? `Step ${index + 1}`, total: fields.length, open };
  });
}

/** The first step that is not complete, or else the last. */
export function furthestStep(steps: readonly Step[]): number {
  const first = steps.findIndex(({ open }) => open.size > 0);
  return first < 0 ? steps.length - 1 : first;
}
