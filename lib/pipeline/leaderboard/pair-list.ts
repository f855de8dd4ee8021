import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { accountIdOf, type Actor } from "@/lib/team/access";
import { noteSighting, owedBy } from "../sightings";
import { type Board, openBoard, type Reference } from "./board";
import { type Entrant, entrantsOn } from "./entrants";
import { chooseJudge, judgeQuerySchema } from "./judges";

const PAGE_SIZE = 25;

const position = z.coerce.number().int().min(0);

export const pairListQuerySchema = judgeQuerySchema.extend({
  task: textSchema(50).optional(),
  search: textSchema(200).optional().describe("Part of a pair's id or of its clip's."),
  entry: textSchema(100).optional().describe("Lists this entry's lowest scores first."),
  field: textSchema(100)
    .optional()
    .describe("With `entry` and `cell`: only the pairs in a confusion matrix's cell."),
  cell: position.optional().describe("Counted row by row, from 0."),
  from: position.default(0),
});

type Query = z.infer<typeof pairListQuerySchema>;

export interface PairPage {
  total: number;
  /** Left out, since the caller has yet to annotate their clips. */
  withheld: number;
  /** `scores` are from 0 to 1, by entry. */
  pairs: { id: string; task: string; clip: string; scores: Record<string, number | null> }[];
  next: number | null;
}

async function itemIdsByClip({ benchmark }: Board): Promise<Map<string, string | null>> {
  const clips = await db().benchmarkClip.findMany({
    where: { benchmarkId: benchmark.id },
    select: { key: true, itemId: true },
  });
  return new Map(clips.map(({ key, itemId }) => [key, itemId]));
}

function scoreOf({ tally }: Entrant, at: number): number | null {
  const score = tally.scores[at] ?? NaN;
  return Number.isNaN(score) ? null : score;
}

function matching(
  { references }: Board,
  entrant: Entrant | undefined,
  { task, search = "", field, cell }: Query,
): (Reference & { at: number })[] {
  const cells = field === undefined ? undefined : entrant?.tally.cells.get(field);
  if (field !== undefined && (!cells || cell === undefined)) {
    throw new ExpectedError("invalid", "`field` must have a confusion matrix, and needs `entry` and `cell`.");
  }
  const found = references
    .map((reference, at) => ({ ...reference, at }))
    .filter((pair) => task === undefined || pair.task === task)
    .filter(({ id, clip }) => `${id}\n${clip}`.toLowerCase().includes(search.toLowerCase()))
    .filter(({ at }) => !cells || cells[at] === cell);
  return entrant
    ? found.sort((a, b) => (scoreOf(entrant, a.at) ?? 2) - (scoreOf(entrant, b.at) ?? 2))
    : found;
}

export async function listScoredPairs(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
  query: Query,
): Promise<PairPage> {
  const board = await openBoard(actor, projectId, benchmarkId);
  const entrants = await entrantsOn(board, chooseJudge(board.evaluations, query.judge).key);
  const entrant = entrants.find(({ id }) => id === query.entry);
  if (query.entry !== undefined && !entrant) {
    throw new ExpectedError("not_found", "This leaderboard has no such entry.");
  }

  const found = matching(board, entrant, query);
  const userId = accountIdOf(actor);
  const itemIds = await itemIdsByClip(board);
  // Even the baseline's score on a pair tells something of its labels.
  const owed = userId
    ? await db().item.findMany({ where: { projectId, ...owedBy(userId) }, select: { id: true } })
    : [];
  const owedIds = new Set<string | null | undefined>(owed.map(({ id }) => id));
  const shown = found.filter(({ clip }) => !owedIds.has(itemIds.get(clip)));
  const end = query.from + PAGE_SIZE;
  const page = shown.slice(query.from, end);

  // A cell's row is the reference label of each of its pairs.
  if (userId && query.field !== undefined) {
    for (const itemId of new Set(page.flatMap(({ clip }) => itemIds.get(clip) ?? []))) {
      await noteSighting(itemId, userId);
    }
  }
  return {
    total: shown.length,
    withheld: found.length - shown.length,
    pairs: page.map(({ id, task, clip, at }) => {
      const scores = Object.fromEntries(entrants.map((each) => [each.id, scoreOf(each, at)]));
      return { id, task, clip, scores };
    }),
    next: end < shown.length ? end : null,
  };
}
