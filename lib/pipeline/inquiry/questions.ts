import { asSchema } from "ai";
import type { JSONSchema7 } from "ai";
import type { ModelRequest, Part } from "@/lib/platform/models/request";
import type { InquiryAnswers, InquiryQuestion, InquirySubject } from "@/lib/protocols/inquiry";
import type { Inquiring } from "./order";

export type ModelQuestion = Exclude<InquiryQuestion, { measure: unknown }>;

/** Those that can be asked now, and have no answer. */
export function openQuestions(
  { kind, options, setup }: Inquiring,
  about: Pick<InquirySubject, "item" | "records">,
  answers: InquiryAnswers,
): InquiryQuestion[] {
  return kind
    .questions({ ...setup, ...about, options, answers })
    .filter(({ key }) => !Object.hasOwn(answers, key));
}

async function schemaOf(question: ModelQuestion): Promise<JSONSchema7 | undefined> {
  if (!("schema" in question)) return undefined;
  const { $schema, ...schema } = await asSchema(question.schema).jsonSchema;
  return schema;
}

/** The picture comes first, for providers' caches. */
export async function requestOf(question: ModelQuestion, picture: readonly Part[]): Promise<ModelRequest> {
  const { key: sample, system, user, temperature } = question;
  return {
    system,
    parts: [...picture, { text: user }],
    schema: await schemaOf(question),
    temperature,
    sample,
  };
}
