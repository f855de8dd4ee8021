import type { JsonObject } from "@/lib/protocols/protocol";
import type { ReferencePair } from "@/lib/protocols/scoring";
import { TASKS } from "../tasks";
import { vocabularyOver } from "./answer-values";
import { askedFields } from "./rubric";

/** The earlier in the vocabulary where there is a tie, so that the order of the pairs does not matter. */
function commonest(vocabulary: readonly string[], labels: readonly string[]): string | undefined {
  const counted = vocabulary.map((label) => ({
    label,
    count: labels.filter((each) => each === label).length,
  }));
  return counted.sort((a, b) => b.count - a.count)[0]?.label;
}

function majorityAnswer(pairs: readonly ReferencePair[]): JsonObject {
  const asked = pairs.flatMap(askedFields).filter(({ kind }) => kind !== "text");
  const answer: JsonObject = {};
  for (const field of new Set(asked.map((each) => each.field))) {
    const labels = asked.flatMap((each) => (each.field === field ? each.reference : []));
    answer[field] = commonest(vocabularyOver(field, pairs), labels) ?? null;
  }
  return answer;
}

export function majorityAnswers(pairs: readonly ReferencePair[]): Map<string, JsonObject> {
  return new Map(TASKS.map(({ key }) => [key, majorityAnswer(pairs.filter(({ task }) => task === key))]));
}
