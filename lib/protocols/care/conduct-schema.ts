import { z } from "zod";
import type { Conduct } from "./conduct";

const countSchema = z.int().min(0).max(1e9);

export const conductSchema: z.ZodType<Conduct> = z.object({
  pasted: countSchema.describe("Characters pasted from elsewhere."),
  keyed: countSchema.describe("Characters typed key by key."),
  keyedMs: countSchema.describe("The time between those keys."),
  filledHidden: z.boolean(),
  automated: z.boolean(),
});
