import { randomInt } from "node:crypto";
import type { Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import type { FieldValue, Person, Values } from "@/lib/protocols/field";
import { proseOf } from "@/lib/protocols/prose";
import type { EpisodeContext, Mistake, Protocol } from "@/lib/protocols/protocol";
import { conclusionOf, type Reasoning } from "@/lib/protocols/reasoning";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { asList, sameValue } from "@/lib/protocols/value";
import { wordsOf } from "@/lib/protocols/words";
import { type DraftReasoning, loadReasoning } from "../draft-reasoning";
import { protocolOf } from "../projects";
import { loadEpisodes, standingRoster } from "../review/standing";
import { isNewTo } from "../sightings";
import { readValues, variantOf } from "../variant/stored";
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
    .mistakesFor(values, elsewhere, context.settings)
    .filter(({ field, value }) =>
      protocol.check({ ...values, [field]: value }, context).every(({ message }) => known.includes(message)),
    );
}

/** Nor may the model's own inference, which is shown under the field, spell out the right value. */
function isSpeltOut(reasoning: Reasoning | undefined, field: string, right: FieldValue | undefined): boolean {
  const inference = reasoning && conclusionOf(reasoning, field)?.inference;
  if (!inference) return false;
  const said = new Set(wordsOf(inference).map(({ folded }) => folded));
  const words = wordsOf(proseOf(right) ?? asList(right).join(" "));
  return words.filter(({ folded }) => said.has(folded)).length * 2 >= words.length;
}

interface Candidate {
  item: Item;
  verified: Planted["verified"];
  reasoning: DraftReasoning | null;
}

function plant(
  project: Project,
  { verified, reasoning }: Candidate,
  roster: Person[],
  elsewhere: Values[],
): Planted | undefined {
  const { protocol, settings } = protocolOf(project);
  const mistakes = Object.entries(verified).flatMap(([episodeId, values]) =>
    quietMistakes(values, elsewhere, protocol, { settings, roster })
      .filter(({ field }) => !isSpeltOut(reasoning?.byEpisode[episodeId], field, values[field]))
      .map((mistake) => ({ episodeId, ...mistake })),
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
  const drawn: Candidate[] = [];
  for (const item of await drawVerified(tx, project.id, turn.userId)) {
    const reasoning = await loadReasoning(tx, item.draftRunId);
    // Beside drafts that cite their evidence, a chain that a person added would stand out.
    const entries = (await loadEpisodes(tx, item.id)).flatMap(({ id, resolution }) =>
      resolution && (!reasoning || reasoning.byEpisode[id])
        ? [[id, readValues(project, resolution.values)] as const]
        : [],
    );
    drawn.push({ item, reasoning, verified: Object.fromEntries(entries) });
  }
  for (const candidate of drawn) {
    const { item } = candidate;
    const elsewhere = drawn
      .filter((other) => other.item !== item)
      .flatMap((other) => Object.values(other.verified));
    const roster = await standingRoster(tx, item.id);
    const planted = plant(project, candidate, roster, elsewhere);
    if (planted)
      return (await createAssignment(tx, item, { ...turn, roster: toJson(roster), planted: toJson(planted) }))
        .id;
  }
  return undefined;
}

/** Caught: the wrong value did not get through, whatever took its place. Null where a variant has undone the check. */
export function isCaught(
  project: Project,
  { episodeId, field, wrong, verified }: Planted,
  { unsuitable, episodes }: SubmittedAnswers,
): boolean | null {
  const shown = readValues(project, { [field]: wrong })[field];
  const right = readValues(project, verified[episodeId] ?? {})[field];
  if (variantOf(project)?.switchedOff.includes(field) || sameValue(shown, right)) return null;
  const episode = episodes.find(({ id }) => id === episodeId);
  return unsuitable !== null || episode?.rejection !== null || !sameValue(episode.values[field], shown);
}
