import { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import { limitsOf, modelOptionsSchema, PROVIDERS, wholeNumber } from "@/lib/platform/models/limits";
import { textSchema } from "@/lib/protocols/text-schema";

function addressFault(address: string): string | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    return "Enter a whole address, such as http://localhost:11434/v1.";
  }
  const url = new URL(address);
  if (url.username || url.password)
    return "Leave the user name and password out. A key goes in its own field.";
  if (/[?#]/.test(address)) return "Leave out everything from the ? or #. A key goes in its own field.";
  return undefined;
}

/** People paste the endpoint as often as the base that it hangs from. */
function baseOf(address: string): string {
  return new URL(address).href.replace(/\/+$/, "").replace(/\/(chat\/completions|messages)$/, "");
}

const addressSchema = z
  .string()
  .trim()
  .max(2000, "This is longer than 2,000 characters.")
  .transform((address, context) => {
    if (address === "") return null;
    const message = addressFault(address);
    if (message === undefined) return baseOf(address);
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  });

export const modelInputSchema = z.object({
  name: textSchema(100),
  provider: z.enum(["openai", "gemini", "anthropic", "compatible"], {
    error: "Choose openai, gemini, anthropic or compatible.",
  }),
  modelId: textSchema(200).regex(
    /^[^\s?#]*$/,
    "Enter the id as the provider writes it, without spaces, ? or #.",
  ),
  /** Empty or null: the provider's own address. */
  baseUrl: addressSchema.nullish(),
  /** In a change, empty or absent keeps the stored key and null removes it. */
  apiKey: z
    .string()
    .trim()
    .max(8000, "This is too long for a key.")
    .regex(/^[!-~]*$/, "A key has no spaces, line breaks or accented letters. Paste it again.")
    .nullish(),
  frameCount: wholeNumber(1, 3600),
  frameSize: wholeNumber(64, 8000),
  concurrency: wholeNumber(1, 64),
  options: modelOptionsSchema.optional(),
});

export const modelChangeSchema = modelInputSchema.partial();

export type ModelInput = z.input<typeof modelInputSchema>;
export type ModelChange = z.input<typeof modelChangeSchema>;

export interface FieldError {
  field: string;
  message: string;
}

/** In the shape that the API gives every invalid body, so that a form can show each beside its field. */
export function refusal(errors: FieldError[], code: "invalid" | "conflict" = "invalid"): ExpectedError {
  const lines = errors.map(({ field, message }) => `${field}: ${message}`);
  return new ExpectedError(code, lines.join("\n"), { errors });
}

export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw refusal(result.error.issues.map(({ path, message }) => ({ field: path.join("."), message })));
}

/** What is wrong with the fields taken together. */
export function errorsAcrossFields(model: Omit<ModelInput, "apiKey">, hasKey: boolean): FieldError[] {
  const { label, address, manyImages } = PROVIDERS[model.provider];
  const { maxImages, maxImageSize } = limitsOf(model.provider, model.options ?? {}, model.frameCount);
  const errors: FieldError[] = [];
  if (!address && !model.baseUrl) {
    errors.push({
      field: "baseUrl",
      message: "Enter the server's address, such as http://localhost:11434/v1.",
    });
  }
  if (address && !hasKey) errors.push({ field: "apiKey", message: `${label} needs a key.` });
  if (model.frameCount > maxImages) {
    errors.push({ field: "frameCount", message: `${label} takes at most ${maxImages} frames in a request.` });
  }
  if (model.frameSize > maxImageSize) {
    const when =
      manyImages && model.frameCount > manyImages.beyond ? ` beyond ${manyImages.beyond} frames` : "";
    errors.push({
      field: "frameSize",
      message: `${label} takes at most ${maxImageSize} pixels a side${when}.`,
    });
  }
  return errors;
}
