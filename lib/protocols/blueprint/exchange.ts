import type { ProtocolExchange } from "../exchange";
import { DISTRIBUTIONS, ITEM_FACTS } from "./distributions";
import { prompt, PROMPT_VERSION } from "./prompt";
import { readRecord } from "./read-record";
import { readReply, replySchema } from "./reply";
import { writeRecord } from "./write-record";

export const blueprintExchange: ProtocolExchange = {
  readRecord,
  writeRecord,
  drafting: { promptVersion: PROMPT_VERSION, prompt, replySchema, readReply },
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
