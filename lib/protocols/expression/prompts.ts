import { z } from "zod";
import { foldKey } from "@/lib/formats/file-names";
import type { Materials } from "../study";
import { lowerCased, mustBe, oneOf } from "./shape-fault";
import { CHANNELS, INTENSITIES, ROLES } from "./vocabulary";

export const PROMPTS_FILE = "prompts.json";

const NAME = mustBe("a name of up to 150 characters");
const nameSchema = z.string(NAME).trim().min(1, NAME).max(150, NAME);
const TEXT = mustBe("the prompt's text");

/** Other keys are kept as they are. */
export const promptSchema = z.looseObject(
  {
    prompt_id: nameSchema.regex(/^(?!\.)[^/\\\p{Cc}\p{Cs}]*$/u, mustBe("fit to name a file")),
    prompt: z.string(TEXT).min(1, TEXT),
    target_emotion: nameSchema.toLowerCase(),
    template: nameSchema,
    target_intensity: z.preprocess(lowerCased, z.enum(INTENSITIES, oneOf(INTENSITIES))),
    pair_id: nameSchema,
    paired_prompt_id: nameSchema.nullish(),
    channel_roles: z.record(
      z.enum(CHANNELS),
      z.preprocess(lowerCased, z.enum(ROLES, oneOf(ROLES))),
      mustBe(`an object with a role for each of ${CHANNELS.join(", ")}, and no other key`),
    ),
    prompt_sha256: z.string(mustBe("a hash in hexadecimal")).nullish(),
  },
  mustBe("an object"),
);

export type Prompt = z.infer<typeof promptSchema>;

/** In their file's order, by the folded id: file systems differ on letter case. */
export type Catalogue = ReadonlyMap<string, Prompt>;

export function catalogueOf(prompts: readonly Prompt[]): Catalogue {
  return new Map(prompts.map((prompt) => [foldKey(prompt.prompt_id), prompt]));
}

/** The project's prompts, which were checked when they were imported. */
export function heldCatalogue(materials: Materials): Catalogue {
  const text = materials[PROMPTS_FILE];
  return catalogueOf(text ? (JSON.parse(text) as { prompts: Prompt[] }).prompts : []);
}

/** What a video takes from its prompt. Only the emotion ever reaches a rater. */
export function factsOf(
  prompt: Prompt,
): Record<"prompt_id" | "target_emotion" | "template" | "target_intensity" | "pair_id" | "prompt", string> {
  const { prompt_id, target_emotion, template, target_intensity, pair_id } = prompt;
  return { prompt_id, target_emotion, template, target_intensity, pair_id, prompt: prompt.prompt };
}
