import { randomInt } from "node:crypto";
import type { Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Project } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import type { EpisodeContext, Mistake, Protocol } from "@/lib/protocols/protocol";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { sameValue } from "@/lib/protocols/value";
import { protocolOf } from "../projects";
import { loadEpisodes, standingRoster } from "../review/standing";
import { isNewTo } from "../sightings";
import { createAssignment } from "./assignment";
import type { Planted } from "./shown-drafts";

/** Verified items are drawn this many at a time: each is a candidate, and lends its texts to the others. */
const DRAWN = 8;

function anyOf<T>(list: readonly T[]): T | undefined {
  return list.length > 0 ? list[randomInt(list.length)] : undefined;
}

/** A mistake that set off a warning would be pointed out by the page itself. */
function quietMistakes(
  values: Values,
  elsewhere: Values[],
  protocol: Protocol,
  context: EpisodeContext,
): Mistake[] {
  const known = protocol.check(values, context).map(({ message }) => message);
  return protocol
    .mistakesFor(values, elsewhere)
    .filter(({ field, value }) =>
      protocol.check({ ...values, [field]: value }, context).every(({ message }) => known.includes(message)),
    );
}

function plant(
  project: Project,
  verified: Planted["verified"],
  roster: Person[],
  elsewhere: Values[],
): Planted | undefined {
  const { protocol, settings } = protocolOf(project);
  const mistakes = Object.entries(verified).flatMap(([episodeId, values]) =>
    quietMistakes(values, elsewhere, protocol, { settings, roster }).map((mistake) => ({
      episodeId,
      ...mistake,
    })),
  );
  // The field first, so that one with many wrong values is not planted more often.
  const field = anyOf([...new Set(mistakes.map((mistake) => mistake.field))]);
  const chosen = anyOf(mistakes.filter((mistake) => mistake.field === field));
  return chosen && { verified, episodeId: chosen.episodeId, field: chosen.field, wrong: chosen.value };
}

/** Only drafted items whose work is all in, so that a check costs no clip an annotator whom it needs. */
function drawVerified(tx: Transaction, projectId: string, userId: string): Promise<Item[]> {
  return tx.$queryRaw<Item[]>`
    SELECT item.* FROM "Item" item
    WHERE item."projectId" = ${projectId} AND item.verification > 0 AND item.unsuitable IS NULL
      AND item."draftRunId" IS NOT NULL AND item.state = 'ready' AND ${isNewTo(userId)}
      AND NOT EXISTS (SELECT 1 FROM "Slot" WHERE "itemId" = item.id AND "freeAt" IS NOT NULL)
      AND NOT EXISTS (SELECT 1 FROM "Review" WHERE "itemId" = item.id AND "isOpen")
    ORDER BY random() LIMIT ${DRAWN}`;
}

/** A verified item that this person has not seen, with one field made wrong. Undefined where there is none. */
export async function createCheck(
  tx: Transaction,
  project: Project,
  turn: Pick<Assignment, "userId" | "state"> & { kind: "check" | "practice" },
): Promise<string | undefined> {
  const drawn: { item: Item; verified: Planted["verified"] }[] = [];
  for (const item of await drawVerified(tx, project.id, turn.userId)) {
    const entries = (await loadEpisodes(tx, item.id)).flatMap(({ id, resolution }) =>
      resolution ? [[id, fromJson<Values>(resolution.values)] as const] : [],
    );
    drawn.push({ item, verified: Object.fromEntries(entries) });
  }
  for (const { item, verified } of drawn) {
    const elsewhere = drawn
      .filter((other) => other.item !== item)
      .flatMap((other) => Object.values(other.verified));
    const roster = await standingRoster(tx, item.id);
    const planted = plant(project, verified, roster, elsewhere);
    if (planted)
      return (await createAssignment(tx, item, { ...turn, roster: toJson(roster), planted: toJson(planted) }))
        .id;
  }
  return undefined;
}

/** Caught: the wrong value did not get through, whatever took its place. */
export function isCaught(
  { episodeId, field, wrong }: Planted,
  { unsuitable, episodes }: SubmittedAnswers,
): boolean {
  const episode = episodes.find(({ id }) => id === episodeId);
  return unsuitable !== null || episode?.rejection !== null || !sameValue(episode.values[field], wrong);
}
