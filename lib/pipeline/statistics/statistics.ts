import { db, type Transaction } from "@/lib/platform/database/client";
import type { PairState, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { fieldsOf, type Values } from "@/lib/protocols/field";
import type { JsonObject } from "@/lib/protocols/protocol";
import { distributionsUnder } from "@/lib/protocols/variant/distributions";
import { valuesOn, wordedValues } from "@/lib/protocols/variant/reading";
import { NO_VARIANT } from "@/lib/protocols/variant/variant";
import { type Actor, authorize } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { type Population, type Tally, tally } from "./tally";

export interface Statistics {
  /** Those with a verified chain, and their length in seconds. */
  clips: number;
  seconds: number;
  chains: number;
  approvedPairs: number;
  distributions: Tally[];
}

/** Of what is verified, with the pairs in these states. No role check. */
export async function loadStatistics(
  tx: Transaction,
  project: Project,
  pairStates: PairState[],
): Promise<Statistics> {
  const projectId = project.id;
  const items = await tx.item.findMany({
    where: { projectId, episodes: { some: { resolutionId: { not: null } } } },
    select: { metadata: true, playable: { select: { duration: true } } },
    orderBy: { key: "asc" },
  });
  const resolutions = await tx.resolution.findMany({
    where: { standsFor: { projectId } },
    select: { values: true },
  });
  const pairs = await tx.qaPair.findMany({
    where: { projectId, state: { in: pairStates } },
    select: { key: true, state: true },
  });
  const { protocol, settings } = protocolOf(project);
  const { variant = NO_VARIANT } = settings;
  const fields = fieldsOf(protocol.form(settings));
  const distributions = distributionsUnder(variant, fields, exchangeOf(protocol).distributions);
  const population: Population = {
    item: items.map(({ metadata }) => fromJson<JsonObject>(metadata)),
    episode: resolutions.map(({ values }) =>
      wordedValues(fields, valuesOn(fields, fromJson<Values>(values))),
    ),
    pair: pairs.map(({ key, state }) => ({ key, isApproved: state === "approved" })),
  };
  return {
    clips: items.length,
    seconds: Math.round(items.reduce((sum, { playable }) => sum + (playable?.duration ?? 0), 0)),
    chains: resolutions.length,
    approvedPairs: population.pair.filter(({ isApproved }) => isApproved).length,
    distributions: distributions.map((each) => tally(each, population)),
  };
}

export async function getStatistics(actor: Actor, projectId: string): Promise<Statistics> {
  const { project } = await authorize(actor, projectId, "seeReports");
  return loadStatistics(db(), project, ["approved", "pending"]);
}
