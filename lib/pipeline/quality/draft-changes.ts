import type { Field } from "@/lib/protocols/field";
import { matchesDraft, valueIn } from "./likeness";
import { type Answer, type Rate, rateOf, sumOfRates, type Work } from "./work";

export interface Changes {
  /** Of the fields that both the draft and the person filled (Li et al. 2026). */
  rewritten: Rate;
  /** Of those that the draft filled. */
  rejected: Rate;
  /** Of those that the draft left empty. */
  added: Rate;
}

export interface DraftChanges {
  /** Rejected, of the drafted episodes; added by a person, of those kept. */
  episodes: Omit<Changes, "rewritten">;
  fields: (Changes & { key: string })[];
  allFields: Changes;
}

function changesTo(field: Field, keptDrafts: readonly Answer[]): Changes {
  const isFilled = ({ values }: Answer): boolean => valueIn(values, field) !== undefined;
  const drafted = keptDrafts.filter(({ draft }) => valueIn(draft, field) !== undefined);
  const undrafted = keptDrafts.filter(({ draft }) => valueIn(draft, field) === undefined);
  return {
    rewritten: rateOf(drafted.filter(isFilled), (answer) => !matchesDraft(field, answer)),
    rejected: rateOf(drafted, (answer) => !isFilled(answer)),
    added: rateOf(undrafted, isFilled),
  };
}

/** What people did to the drafts that they saw. Fields are counted in the drafts that they kept. */
export function draftChanges(fields: readonly Field[], works: readonly Work[]): DraftChanges {
  const answers = works.filter(({ blind }) => !blind).flatMap((work) => work.answers);
  const drafted = answers.filter(({ draft }) => draft !== null);
  const kept = answers.filter(({ isKept }) => isKept);
  const keptDrafts = drafted.filter(({ isKept }) => isKept);
  const byField = fields.map((field) => ({ key: field.key, ...changesTo(field, keptDrafts) }));
  const total = (change: keyof Changes): Rate => sumOfRates(byField.map((each) => each[change]));
  return {
    episodes: {
      rejected: rateOf(drafted, ({ isKept }) => !isKept),
      added: rateOf(kept, ({ draft }) => draft === null),
    },
    fields: byField,
    allFields: { rewritten: total("rewritten"), rejected: total("rejected"), added: total("added") },
  };
}

/** The drafted fields that were left as they were. */
export function acceptanceOf({ rewritten, rejected }: Changes): Rate {
  return { count: rewritten.of - rewritten.count, of: rejected.of };
}
