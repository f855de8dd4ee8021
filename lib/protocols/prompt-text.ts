/** A prompt as people write it: text with `{{placeholders}}` that each call fills in. */
export interface PromptText {
  /** Sent as the system message. */
  instructions: string;
  /** Sent as the user's message, after any frames. */
  material: string;
}

export interface Placeholder {
  name: string;
  help: string;
  /** The prompt still works without it. */
  optional?: boolean;
}

export const DRAFTING_METHODS = ["tracer", "single"] as const;
export type DraftingMethod = (typeof DRAFTING_METHODS)[number];

export interface PromptDefinition {
  key: string;
  title: string;
  help: string;
  method: DraftingMethod;
  placeholders: readonly Placeholder[];
  builtIn: PromptText;
}

/** Texts that take the place of built-in ones, by the prompt's key. */
export type PromptOverrides = Readonly<Partial<Record<string, PromptText>>>;

export interface Prompt {
  system: string;
  user: string;
}

export const MAX_PROMPT_LENGTH = 30_000;

export function samePrompt(a: PromptText, b: PromptText): boolean {
  return a.instructions === b.instructions && a.material === b.material;
}

/** Whatever looks like one, so that a misspelt placeholder is reported and not sent. */
const PLACEHOLDER = /\{\{\s*([^{}"\n]*?)\s*\}\}/g;

/** In one pass, so that braces in a subtitle stay what they are. */
export function fillPrompt(text: PromptText, values: Readonly<Record<string, string>>): Prompt {
  const known = new Map(Object.entries(values));
  const fill = (part: string): string =>
    part.replace(PLACEHOLDER, (written, name: string) => known.get(name) ?? written);
  return { system: fill(text.instructions), user: fill(text.material) };
}

export function placeholdersIn({ instructions, material }: PromptText): Set<string> {
  return new Set(Array.from(`${instructions}\n${material}`.matchAll(PLACEHOLDER), ([, name = ""]) => name));
}

/** Why the text cannot stand for this prompt; nothing where it can. */
export function promptFaults({ placeholders }: PromptDefinition, text: PromptText): string[] {
  const used = placeholdersIn(text);
  const unknown = [...used].filter((name) => !placeholders.some((known) => known.name === name));
  const missing = placeholders.filter(({ name, optional }) => !optional && !used.has(name));
  return [
    ...(text.instructions.trim() === "" ? ["The instructions cannot be empty."] : []),
    ...(text.material.trim() === "" ? ["The material cannot be empty."] : []),
    ...unknown.map((name) => `{{${name}}} is not a placeholder of this prompt.`),
    ...missing.map(({ name }) => `{{${name}}} is missing, and the model cannot do without it.`),
  ];
}
