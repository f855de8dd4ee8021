import type { ProtocolExchange } from "../exchange";
import { prompt, PROMPT_VERSION } from "./prompt";
import { readRecord } from "./read-record";
import { readReply, replySchema } from "./reply";
import { writeRecord } from "./write-record";

export const blueprintExchange: ProtocolExchange = {
  readRecord,
  writeRecord,
  drafting: { promptVersion: PROMPT_VERSION, prompt, replySchema, readReply },
};
