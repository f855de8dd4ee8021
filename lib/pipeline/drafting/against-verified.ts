import type { Field, Span, Values } from "@/lib/protocols/field";
import { isProse, proseOf } from "@/lib/protocols/prose";
import { timeOverlap } from "@/lib/stats/overlap";
import { wordOverlap } from "../agreement/overlap";
import { areAlike, valueIn } from "../quality/likeness";
import { type Rate, rateOf } from "../quality/work";

export interface Located {
  values: Values;
  /** A label. Two passes have a roster each, so the same person can have two. */
  person?: string;
  span?: Span;
}

/** One pass over one clip, beside what people verified on it. */
export interface PassAndVerified {
  drafts: readonly Located[];
  verified: readonly Located[];
}

export interface Closeness {
  clips: number;
  /** Of the verified episodes, those that a draft was matched with. */
  found: Rate;
  /** Of the drafts, those that were matched with none. */
  extra: Rate;
  /** Of the label fields that were verified in matched episodes, those that the draft has too. */
  labels: Rate;
  /** The mean share of words in common, over the text fields that were verified in matched episodes. */
  words: number | null;
}

/** Episodes that overlap in time, one to one: first those whose people are named most alike, then those that overlap most. */
function matchEpisodes({ drafts, verified }: PassAndVerified): { draft: Located; verified: Located }[] {
  const candidates = drafts
    .flatMap((draft) =>
      verified.map((other) => ({
        draft,
        verified: other,
        overlap: draft.span && other.span ? timeOverlap(draft.span, other.span) : 0,
        likeness: wordOverlap(draft.person, other.person),
      })),
    )
    .filter(({ overlap }) => overlap > 0)
    .sort((a, b) => b.likeness - a.likeness || b.overlap - a.overlap);
  const taken = new Set<Located>();
  return candidates.filter((pair) => {
    if (taken.has(pair.draft) || taken.has(pair.verified)) return false;
    taken.add(pair.draft).add(pair.verified);
    return true;
  });
}

export function closenessOf(fields: readonly Field[], clips: readonly PassAndVerified[]): Closeness {
  const pairs = clips.flatMap(matchEpisodes);
  const compared = pairs.flatMap(({ draft, verified }) =>
    fields
      .map((field) => ({
        field,
        drafted: valueIn(draft.values, field),
        final: valueIn(verified.values, field),
      }))
      .filter(({ final }) => final !== undefined),
  );
  const labels = compared.filter(({ field }) => field.kind === "choice" || field.kind === "set");
  const shares = compared
    .filter(({ field }) => isProse(field))
    .map(({ drafted, final }) => wordOverlap(proseOf(drafted), proseOf(final)));
  const drafts = clips.flatMap((clip) => clip.drafts).length;
  return {
    clips: clips.length,
    found: { count: pairs.length, of: clips.flatMap((clip) => clip.verified).length },
    extra: { count: drafts - pairs.length, of: drafts },
    labels: rateOf(labels, ({ field, drafted, final }) => areAlike(field, drafted, final)),
    words: shares.length > 0 ? shares.reduce((sum, share) => sum + share) / shares.length : null,
  };
}
