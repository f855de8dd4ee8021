import type { JsonObject, PairContent } from "./protocol";

/** Where a pair comes from, as its exported line names it. */
export interface PairSource {
  chainId: string;
  clip: string;
  video: string;
  subtitles: string | null;
}

const LABEL_LIST = /\n\nAllowed labels:(?:\n- \w+: .+)+(?=\n\nKnown fields:\n|$)/g;

/** The part of a question that lists its labels: the last such, since a rewording may quote one. */
export function labelListIn(question: string): string {
  return question.match(LABEL_LIST)?.at(-1) ?? "";
}

/** By field. A question so carries the labels that it was made under, whatever became of its project's. */
export function labelsAllowedBy(question: string): Map<string, string[]> {
  const lines = labelListIn(question).matchAll(/^- (\w+): (.+)$/gm);
  return new Map(Array.from(lines, ([, field = "", labels = ""]) => [field, labels.split(", ")]));
}

/** The whole prompt that a model under test is given. */
export function renderQuestion(pair: PairContent, wording: string = pair.wording): string {
  const labels = Object.entries(pair.labels).map(([field, allowed]) => `- ${field}: ${allowed.join(", ")}`);
  const sections = [
    wording,
    labels.length > 0 ? `Allowed labels:\n${labels.join("\n")}` : undefined,
    `Known fields:\n${JSON.stringify(pair.known, null, 2)}`,
    `Answer with JSON in this shape:\n${JSON.stringify(pair.answerTemplate, null, 2)}`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

/** One line of the exported JSONL. Keys may be added here, never taken away. */
export function exportedPair(
  pair: PairContent,
  source: PairSource,
  wording: string = pair.wording,
): JsonObject {
  return {
    id: `${source.chainId}:${pair.key}`,
    task: pair.task,
    clip: source.clip,
    chain_id: source.chainId,
    start: pair.start,
    end: pair.end,
    video: source.video,
    subtitles: source.subtitles,
    question: renderQuestion(pair, wording),
    known: pair.known,
    answer_template: pair.answerTemplate,
    answer: pair.answer,
  };
}
