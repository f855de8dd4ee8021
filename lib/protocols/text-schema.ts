import { z } from "zod";
import { MAX_LABEL_LENGTH, MAX_TEXT_LENGTH } from "./value";
import { textChecks } from "./value-schema";

export function textSchema(maxLength: number = MAX_TEXT_LENGTH): z.ZodString {
  return z.string().check(...textChecks(maxLength));
}

export const personSchema = textSchema(MAX_LABEL_LENGTH);
