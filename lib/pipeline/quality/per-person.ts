import type { Field } from "@/lib/protocols/field";
import { isProse } from "@/lib/protocols/prose";
import { acceptanceOf, draftChanges } from "./draft-changes";
import { areAlike, valueIn } from "./likeness";
import { type Rate, rateOf, sumOfRates, type Work } from "./work";

export interface PersonFigures {
  clips: number;
  blindClips: number;
  /** The median active time on a clip. */
  pace: { assistedMs: number | null; blindMs: number | null };
  accepted: Rate;
  /** Agreement with the final answer: on which episodes there are, and within those that both have. */
  final: { episodes: Rate; labels: Rate; texts: Rate };
}

/** Work handed in by a script has no time, and would drag the median to zero. */
function medianTime(works: readonly Work[]): number | null {
  const times = works
    .map(({ activeMs }) => activeMs)
    .filter((ms) => ms > 0)
    .sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  const [below, above] = [times[Math.floor(middle)], times[Math.ceil(middle)]];
  return below === undefined || above === undefined ? null : (below + above) / 2;
}

/** Over the episodes that they answered, and any final ones that they missed. */
function episodeAgreement({ answers, final }: Work): Rate {
  if (!final) return { count: 0, of: 0 };
  const kept = new Set(answers.filter(({ isKept }) => isKept).map(({ episodeId }) => episodeId));
  const all = new Set([...answers.map(({ episodeId }) => episodeId), ...final.keys()]);
  return rateOf([...all], (id) => kept.has(id) === final.has(id));
}

/** Over the fields that either filled. */
function fieldAgreement(fields: readonly Field[], { answers, final }: Work): Rate {
  const pairs = answers.flatMap(({ episodeId, isKept, values }) => {
    const settled = final?.get(episodeId);
    if (!isKept || !settled) return [];
    return fields.map((field) => ({ field, own: valueIn(values, field), other: valueIn(settled, field) }));
  });
  const filled = pairs.filter(({ own, other }) => (own ?? other) !== undefined);
  return rateOf(filled, ({ field, own, other }) => areAlike(field, own, other));
}

/** `works` are one person's. */
export function personFigures(fields: readonly Field[], works: readonly Work[]): PersonFigures {
  const blind = works.filter((work) => work.blind);
  const agreementOn = (some: readonly Field[]): Rate =>
    sumOfRates(works.map((work) => fieldAgreement(some, work)));
  return {
    clips: works.length,
    blindClips: blind.length,
    pace: { assistedMs: medianTime(works.filter((work) => !work.blind)), blindMs: medianTime(blind) },
    accepted: acceptanceOf(draftChanges(fields, works).allFields),
    final: {
      episodes: sumOfRates(works.map(episodeAgreement)),
      labels: agreementOn(fields.filter((field) => !isProse(field))),
      texts: agreementOn(fields.filter(isProse)),
    },
  };
}
