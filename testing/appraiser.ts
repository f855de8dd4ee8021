import { createHash } from "node:crypto";

/** Stands in for a model in an appraisal inquiry: it picks from the prompt's own options, by the prompt's hash. */
export function appraiserReply(prompt: string, sample = 0): string {
  const options = prompt.slice(prompt.lastIndexOf("\n\n")).match(/(?<=^- ).*/gm) ?? [];
  const [pick] = createHash("sha256").update(`${sample} ${prompt}`).digest();
  if (prompt.endsWith("words.")) return "It mattered a lot to me, and I could not do much about it.";
  if (prompt.includes("semicolons")) return pick % 4 === 0 ? "None" : `${options[pick % 10]}; ${options[2]}`;
  return options[pick % options.length];
}
