import { endpoint } from "@/app/api/endpoint";
import { getPrompts } from "@/lib/pipeline/drafting/prompts";

export const GET = endpoint(
  { summary: "Get the drafting prompts, built in and the project's own" },
  ({ actor, param }) => getPrompts(actor, param("projectId")),
);
