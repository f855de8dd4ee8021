import { createHash } from "node:crypto";
import { z } from "zod";
import type { Model, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { ModelOptions } from "@/lib/platform/models/limits";
import type { InquiryKind, InquiryOption } from "@/lib/protocols/inquiry";
import type { JsonObject } from "@/lib/protocols/protocol";
import { studyOf } from "@/lib/protocols/studies";
import type { StudySetup } from "@/lib/protocols/study";
import { textSchema } from "@/lib/protocols/text-schema";
import { protocolOf } from "../projects";
import { modelOrderSchema } from "../runs/model-run";

export const inquiryOrderSchema = modelOrderSchema.extend({
  kind: textSchema(100).describe("One of the kinds that the project's list of inquiries names."),
  options: z
    .record(textSchema(100), z.union([textSchema(100), z.number()]))
    .optional()
    .describe("The kind's own. Each that is left out has its usual value."),
});

export type InquiryOrder = z.infer<typeof inquiryOrderSchema>;

/** All that decides what an item is asked. */
export interface Inquiring {
  kind: InquiryKind;
  options: JsonObject;
  model: Model;
  setup: StudySetup;
}

export function kindsOf(project: Project): readonly InquiryKind[] {
  return studyOf(protocolOf(project).protocol).inquiries ?? [];
}

function listed(names: readonly string[]): string {
  return names.join(", ") || "none";
}

export function requireKind(project: Project, key: string): InquiryKind {
  const kinds = kindsOf(project);
  const kind = kinds.find((each) => each.key === key);
  if (kind) return kind;
  const known = listed(kinds.map((each) => each.key));
  throw new ExpectedError(
    "invalid",
    `There is no kind of inquiry named "${key}". This project has: ${known}.`,
  );
}

function valueOf(option: InquiryOption, given: string | number | undefined): string | number {
  const refuse = (allowed: string): ExpectedError =>
    new ExpectedError("invalid", `The option "${option.key}" is ${allowed}, not "${given ?? ""}".`);
  if ("choices" in option) {
    const choice = option.choices.find(({ id }) => given === undefined || id === String(given));
    if (!choice) throw refuse(`one of ${listed(option.choices.map(({ id }) => id))}`);
    return choice.id;
  }
  const { min, max, step, usual } = option;
  const value = String(given).trim() === "" ? NaN : Number(given ?? usual);
  const steps = (value - min) / step;
  if (value >= min && value <= max && Math.abs(steps - Math.round(steps)) < 1e-9) return value;
  throw refuse(`a number from ${min} to ${max}, in steps of ${step}`);
}

/** Every option of the kind, as it was given or else as usual. */
export function optionsOf({ options = [] }: InquiryKind, given: InquiryOrder["options"] = {}): JsonObject {
  const keys = options.map(({ key }) => key);
  const unknown = Object.keys(given).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new ExpectedError("invalid", `There is no option "${unknown}". This kind has: ${listed(keys)}.`);
  }
  return Object.fromEntries(options.map((option) => [option.key, valueOf(option, given[option.key])]));
}

function inOrder(record: object = {}): [string, unknown][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Answers that differ in any of this are never mixed in one inquiry. */
export function basisOf({ kind, options, model, setup }: Inquiring): string {
  const { temperature } = fromJson<ModelOptions>(model.options);
  const asker = [model.id, model.provider, model.modelId, temperature];
  const materials = inOrder(setup.materials).filter(([name]) => kind.materials?.includes(name) ?? true);
  const words = [kind.promptVersion, inOrder(setup.settings.wording), materials];
  const basis = [kind.key, inOrder(options), asker, words];
  return createHash("sha256").update(JSON.stringify(basis)).digest("hex");
}
