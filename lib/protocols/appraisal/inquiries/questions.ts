import type { Option } from "@/lib/protocols/field";
import type { InquiryQuestion, InquirySubject } from "@/lib/protocols/inquiry";
import { type Task, TASK_FIELDS } from "../scoring/tasks";
import { agreementOptions, groupOptions, levelOptions, type Wording, wordsFor } from "../wording";
import { promptOf } from "./prompts";
import { type Answer, readChoice, readGroups, readReasoning } from "./replies";
import { type Context, situationOf } from "./situation";

/** 45 words, for the estimate. */
const TYPICAL_REASONING = "word ".repeat(45);

export const OPTIONS: Record<Task, (wording?: Wording) => Option[]> = {
  appraisals: agreementOptions,
  "positive-level": (wording) => levelOptions("positive", wording),
  "negative-level": (wording) => levelOptions("negative", wording),
  "positive-labels": (wording) => groupOptions("positive", wording),
  "negative-labels": (wording) => groupOptions("negative", wording),
  "core-appraisals": () => [],
};

export function takesGroups(task: Task): boolean {
  return task === "positive-labels" || task === "negative-labels";
}

function readerOf(
  task: Task,
  options: readonly Option[],
): { take: (reply: string) => Answer; typical: Answer } {
  if (task === "core-appraisals") return { take: readReasoning, typical: { value: TYPICAL_REASONING } };
  const [read, count] = takesGroups(task) ? [readGroups, 2] : [readChoice, 1];
  const labels = options.slice(0, count).map(({ label }) => label);
  return { take: (reply) => read(reply, options), typical: { value: labels.join("; ") } };
}

export interface Asking extends Context {
  /** Of the tasks' fields, only these. */
  only?: (field: string) => boolean;
  /** A question's key is its field's, unless it is asked several times. */
  keyOf?: (field: string) => string;
  temperature?: number;
}

/** One call a field, as in the benchmark, so that no answer sees another. */
export function questionsOn(
  subject: InquirySubject,
  tasks: readonly Task[],
  asking: Asking = {},
): InquiryQuestion[] {
  const { item, settings, materials } = subject;
  const { only = () => true, keyOf = (field: string) => field, temperature = 0 } = asking;
  if (item.text === null) return [];
  const situation = situationOf(item.text, asking, settings.wording);
  return tasks.flatMap((task) => {
    const options = OPTIONS[task](settings.wording);
    return TASK_FIELDS[task].filter(only).map((field) => ({
      key: keyOf(field),
      ...promptOf({ task, situation, words: wordsFor(field, settings.wording), options }, materials),
      ...readerOf(task, options),
      temperature,
    }));
  });
}
