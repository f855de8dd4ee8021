import { endpoint } from "@/app/api/endpoint";
import { changePrompt, promptChangeSchema } from "@/lib/pipeline/drafting/prompts";

export const PUT = endpoint(
  { summary: "Override a drafting prompt, or go back to the built-in one", body: promptChangeSchema },
  ({ actor, param, body }) => changePrompt(actor, param("projectId"), param("promptKey"), body),
);
