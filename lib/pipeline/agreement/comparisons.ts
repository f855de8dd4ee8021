import type { FieldValue } from "@/lib/protocols/field";
import { groupBy } from "@/lib/stats/groups";
import { pairsOf } from "@/lib/stats/pairs";
import type { Opinion } from "../opinions";
import type { Question } from "./questions";

/** Whose answers are compared: both made with the draft in sight, both without, or one of each. */
export const PAIRINGS = ["assisted", "blind", "mixed"] as const;
export type Pairing = (typeof PAIRINGS)[number];

export interface Answer {
  opinion: Opinion;
  value: FieldValue;
}

/** Two or more people's answers to one question about one thing, always in the same order of people. */
export interface Comparison {
  itemId: string;
  episodeId: string | null;
  answers: Answer[];
}

/** The opinions on each item that has more than one. */
export function sharedItems(opinions: readonly Opinion[]): Opinion[][] {
  const ordered = opinions.toSorted(
    (a, b) => a.itemId.localeCompare(b.itemId) || a.userId.localeCompare(b.userId),
  );
  return [...groupBy(ordered, ({ itemId }) => itemId).values()].filter((item) => item.length > 1);
}

/** The groups of two or more within which everyone is compared with everyone. */
export function groupsUnder<T>(pairing: Pairing | undefined, all: T[], isBlind: (each: T) => boolean): T[][] {
  if (pairing === "mixed") return pairsOf(all).filter(([a, b]) => isBlind(a) !== isBlind(b));
  const group = pairing ? all.filter((each) => isBlind(each) === (pairing === "blind")) : all;
  return group.length > 1 ? [group] : [];
}

/** On one item. Only those who filled the field are compared. */
export function comparisonsOn(item: readonly Opinion[], question: Question, pairing?: Pairing): Comparison[] {
  const filled = item.flatMap((opinion) =>
    [...question.answersIn(opinion.answers)].flatMap(([episodeId, value]) =>
      value === undefined ? [] : [{ episodeId, opinion, value }],
    ),
  );
  const itemId = item[0]?.itemId ?? "";
  return [...groupBy(filled, ({ episodeId }) => episodeId)].flatMap(([episodeId, all]) =>
    groupsUnder(pairing, all, ({ opinion }) => opinion.blind).map((answers) => ({
      itemId,
      episodeId,
      answers,
    })),
  );
}

/** One comparison for every two people. */
export interface Meeting extends Omit<Comparison, "answers"> {
  answers: [Answer, Answer];
}

export function meetingsIn(comparisons: readonly Comparison[]): Meeting[] {
  return comparisons.flatMap((each) => pairsOf(each.answers).map((answers) => ({ ...each, answers })));
}

/** How many chains, or clips, were compared. */
export function countThings(items: readonly (readonly Comparison[])[]): number {
  return items.reduce((count, item) => count + new Set(item.map(({ episodeId }) => episodeId)).size, 0);
}
