import type { ProtocolExchange } from "../exchange";
import type { PromptOverrides } from "../prompt-text";
import type { Drafting } from "../protocol";
import { DISTRIBUTIONS, ITEM_FACTS } from "./distributions";
import { prompt, PROMPT_VERSION, SINGLE_CALL } from "./prompt";
import { readRecord } from "./read-record";
import { readReply, replySchema } from "./reply";
import { TRACER_PROMPTS } from "./tracer/prompts";
import { tracing } from "./tracer/tracing";
import { writeRecord } from "./write-record";

function draftingWith(overrides: PromptOverrides): Drafting {
  const text = overrides[SINGLE_CALL.key];
  return { promptVersion: PROMPT_VERSION, prompt: (input) => prompt(input, text), replySchema, readReply };
}

export const blueprintExchange: ProtocolExchange = {
  readRecord,
  writeRecord,
  drafting: draftingWith({}),
  draftingWith,
  tracing,
  prompts: [...TRACER_PROMPTS, SINGLE_CALL],
  distributions: DISTRIBUTIONS,
  itemFacts: ITEM_FACTS,
  card: {
    summary:
      "Questions about what people in video clips feel, why, and what follows. Each is made from a chain: " +
      "one person's emotional episode, annotated as Condition → Affect → Effect.",
    credit:
      "The Affective Blueprint and its five tasks are from TRACE " +
      "([Li et al. 2026, arXiv 2610.11410](https://arxiv.org/abs/2610.11410)). Please cite it with this dataset.",
    tags: ["emotion", "affective-computing", "video"],
  },
};
