import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Field, Values } from "@/lib/protocols/field";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { currentAnswers, currentValues, fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import type { SavedVariant } from "@/lib/protocols/variant/variant";
import { protocolOf } from "../projects";

/* Whatever compares or shows stored labels reads them through here, so that a removed one is the one in its place. */

export function variantOf({ settings }: Project): SavedVariant | undefined {
  return fromJson<{ variant?: SavedVariant }>(settings).variant;
}

const fieldsByProject = new WeakMap<Project, Field[]>();

/** Every field that the project's values may hold, whatever is switched on or off. */
export function storedFields(project: Project): Field[] {
  const { protocol, settings } = protocolOf(project);
  const switchedOn = protocol.switches.map(({ key }) => key);
  const fields = fieldsByProject.get(project) ?? fieldsOnOrOff(protocol, { ...settings, switchedOn });
  fieldsByProject.set(project, fields);
  return fields;
}

export function readValues(project: Project, stored: Prisma.JsonValue | Values): Values {
  const values = stored as Values;
  return variantOf(project) ? currentValues(storedFields(project), values) : values;
}

export function readAnswers(project: Project, stored: Prisma.JsonValue): SubmittedAnswers {
  const answers = fromJson<SubmittedAnswers>(stored);
  return variantOf(project) ? currentAnswers(storedFields(project), answers) : answers;
}

/** A request reads its project before it waits for an item's lock, and a variant may be saved in between. */
export function projectAsItIs(tx: Transaction, { id }: Project): Promise<Project> {
  return tx.project.findUniqueOrThrow({ where: { id } });
}

/** Until then, some pairs would list the old labels and some the new. */
export function requireVariantFinished(project: Project): void {
  if (!variantOf(project)?.isUnfinished) return;
  throw new ExpectedError(
    "unfinished",
    "The QA pairs are being brought in line with the project's fields and labels. If that was cut short, finish it under Settings, Fields and labels.",
  );
}
