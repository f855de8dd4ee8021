import type { InquiryResult } from "@/lib/protocols/inquiry";
import { type Task, TASKS } from "../scoring/tasks";

export const EMOTION_TASKS = TASKS.filter((task) => task !== "appraisals" && task !== "core-appraisals");
export const AFTER_REASONING: readonly Task[] = ["appraisals", ...EMOTION_TASKS];

/** What a model can be given beside the story, and the steps that are then left to score. */
export const GIVENS = [
  { id: "story", label: "The story alone", tasks: TASKS },
  { id: "reasoning", label: "The author's reasoning", tasks: AFTER_REASONING },
  { id: "ratings", label: "The author's ratings", tasks: EMOTION_TASKS },
  { id: "both", label: "The author's reasoning and ratings", tasks: EMOTION_TASKS },
  { id: "own-reasoning", label: "Its own reasoning", tasks: AFTER_REASONING },
] as const satisfies { id: string; label: string; tasks: readonly Task[] }[];

export interface Given {
  id: (typeof GIVENS)[number]["id"];
  label: string;
  tasks: readonly Task[];
}

/** Undefined for an inquiry that predicts no author's answers. */
export function givenOf({ kind, options }: Pick<InquiryResult, "kind" | "options">): Given | undefined {
  const id = kind === "steps" ? "story" : kind === "context" && options.given;
  return GIVENS.find((given) => given.id === id);
}
