import { parse } from "smol-toml";
import { z } from "zod";
import type { Option } from "@/lib/protocols/field";
import type { Materials } from "@/lib/protocols/study";
import { WORDING_FILE } from "../files/wording-file";
import type { Task } from "../scoring/tasks";

/** Any change to the words here or in `situation.ts` needs a new one. */
export const PROMPT_VERSION = "appraisal-1";

const SYSTEM =
  "You are the author of the account that follows. Answer as yourself, about how things stood for you just as its events were over.";

export interface Asked {
  task: Task;
  /** The narrative, with whatever else the model is given. */
  situation: string;
  /** The question, or the statement to rate. */
  words: string;
  options: readonly Option[];
}

const ONE_LABEL = "Reply with one of these, word for word, and nothing else:";
const ANY_GROUPS =
  'Reply with each of these that you felt, word for word, with semicolons between them and nothing else. If you felt none, reply "None".';

const INSTRUCTIONS: Record<Task, string> = {
  "core-appraisals": "Reply in the first person, in at most 45 words.",
  appraisals: `How far do you agree with that statement? ${ONE_LABEL}`,
  "positive-level": ONE_LABEL,
  "negative-level": ONE_LABEL,
  "positive-labels": ANY_GROUPS,
  "negative-labels": ANY_GROUPS,
};

const templatesSchema = z.object({
  templates: z.record(
    z.string(),
    z.object({ system: z.string().optional(), user: z.string() }).optional().catch(undefined),
  ),
});

type Templates = z.infer<typeof templatesSchema>["templates"];

/** A run asks from one file many thousand times. */
let lastRead: { text: string; templates: Templates } | undefined;

/** An import keeps the file only where it is valid TOML. */
function templatesIn(materials: Materials): Templates {
  const text = materials[WORDING_FILE] ?? "";
  if (lastRead?.text !== text)
    lastRead = { text, templates: templatesSchema.safeParse(parse(text)).data?.templates ?? {} };
  return lastRead.templates;
}

/** The project's own, unless the narrative or the question would have no place in it. */
export function templateFor(task: Task, materials: Materials): Templates[string] {
  const template = templatesIn(materials)[task];
  const text = `${template?.system ?? ""}\n${template?.user ?? ""}`;
  const asksSeveral = task === "appraisals" || task === "core-appraisals";
  const isWhole = text.includes("{scenario}") && (!asksSeveral || /\{(statement|question)\}/.test(text));
  return isWhole ? template : undefined;
}

/** In one pass, so that braces in a narrative stay as they are. A doubled brace is a single one, as in Python. */
function filled(template: string, { situation, words }: Asked): string {
  return template.replace(/\{\{|\}\}|\{(scenario|statement|question)\}/g, (found, name?: string) => {
    if (name === undefined) return found.charAt(0);
    return name === "scenario" ? situation : words;
  });
}

export function promptOf(asked: Asked, materials: Materials): { system: string; user: string } {
  const template = templateFor(asked.task, materials);
  if (template) return { system: filled(template.system ?? "", asked), user: filled(template.user, asked) };
  const { task, situation, words, options } = asked;
  const labels = options.map(({ label }) => `- ${label}`);
  return {
    system: SYSTEM,
    user: ["Your account:", situation, "", words, INSTRUCTIONS[task], ...labels].join("\n"),
  };
}
