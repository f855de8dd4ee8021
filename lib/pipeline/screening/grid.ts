import { z } from "zod";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { Facet, Screener } from "@/lib/protocols/screener";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { latestRun, type RunView } from "../runs/runs";
import { type FacetState, facetState } from "./facets";
import { NOT_SCREENED_OUT } from "./screened-out";
import { screenerIn } from "./screening-request";

const PAGE_SIZE = 48;

export const viewSchema = z.enum(["all", "to_check", "out", "kept", "unscreened"]);
export type View = z.infer<typeof viewSchema>;

/** Neither a model nor a person's screening out has dealt with it. */
export const UNSCREENED = {
  OR: [{ screening: null }, { screening: { screenedAt: null, isOut: false } }],
} satisfies Prisma.ItemWhereInput;

const VIEWS: Readonly<Record<View, Prisma.ItemWhereInput>> = {
  all: {},
  to_check: { screening: { isOut: true, keep: null } },
  out: { screening: { isOut: true } },
  kept: { AND: [NOT_SCREENED_OUT, { screening: { OR: [{ screenedAt: { not: null } }, { keep: true }] } }] },
  unscreened: UNSCREENED,
};

export const gridQuerySchema = z.object({
  view: viewSchema
    .default("all")
    .describe("`to_check`: screened out by the model, with no person's word yet."),
  after: textSchema(1000).optional().describe("The `next` of the page before."),
});

export interface ScreeningCard {
  id: string;
  key: string;
  duration: number | null;
  isOut: boolean;
  /** People have begun it, so it stays in their queue either way. */
  isBegun: boolean;
  /** Null until a model has looked. `flaw` is its name. */
  finding: { author: string; summary: string; flaw: string | null; reason: string | null } | null;
  keep: boolean | null;
  decidedBy: string | null;
  facets: Record<string, FacetState>;
}

export interface CardPage {
  cards: ScreeningCard[];
  next: string | null;
}

export interface ScreeningStatus {
  run: RunView | null;
  /** Of the clips that play. */
  counts: Record<View, number>;
  facets: readonly Facet[];
}

const include = { screening: true, playable: { select: { duration: true } } } as const;

function cardOf(item: Prisma.ItemGetPayload<{ include: typeof include }>, screener: Screener): ScreeningCard {
  const { author, summary, flaw = null, reason = null, keep = null, decidedBy = null } = item.screening ?? {};
  const flawName = screener.flaws.find(({ id }) => id === flaw)?.name ?? flaw;
  return {
    id: item.id,
    key: item.key,
    duration: item.playable?.duration ?? null,
    isOut: item.screening?.isOut ?? false,
    isBegun: item.begunAt !== null,
    finding: author && summary ? { author, summary, flaw: flawName, reason } : null,
    keep,
    decidedBy,
    facets: Object.fromEntries(
      screener.facets.map(({ key }) => [key, facetState(item, item.screening, key)]),
    ),
  };
}

/** No role check: callers authorize. */
export async function cardOfItem(id: string, screener: Screener): Promise<ScreeningCard> {
  return cardOf(await db().item.findUniqueOrThrow({ where: { id }, include }), screener);
}

export async function listCards(
  actor: Actor,
  projectId: string,
  { view, after = "" }: z.infer<typeof gridQuerySchema>,
): Promise<CardPage> {
  const { project } = await authorize(actor, projectId, "draft");
  const screener = screenerIn(project);
  const items = await db().item.findMany({
    where: { projectId, state: "ready", key: { gt: after }, ...VIEWS[view] },
    include,
    orderBy: { key: "asc" },
    take: PAGE_SIZE + 1,
  });
  const cards = items.slice(0, PAGE_SIZE).map((item) => cardOf(item, screener));
  return { cards, next: items.length > PAGE_SIZE ? (cards.at(-1)?.key ?? null) : null };
}

export async function getScreening(actor: Actor, projectId: string): Promise<ScreeningStatus> {
  const { project } = await authorize(actor, projectId, "draft");
  // First, so that the counts of a run that has ended are its last.
  const run = (await latestRun(projectId, "screen")) ?? null;
  const count = (view: View): Promise<number> =>
    db().item.count({ where: { projectId, state: "ready", ...VIEWS[view] } });
  const counts = {
    all: await count("all"),
    to_check: await count("to_check"),
    out: await count("out"),
    kept: await count("kept"),
    unscreened: await count("unscreened"),
  };
  return { run, counts, facets: screenerIn(project).facets };
}
