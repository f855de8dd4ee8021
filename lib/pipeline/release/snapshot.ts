import { db, type Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { fieldsOf } from "@/lib/protocols/field";
import type { Opinion } from "../opinions";
import { protocolOf } from "../projects";
import { loadStatistics, type Statistics } from "../statistics/statistics";
import { projectAsItIs, requireVariantFinished, variantOf } from "../variant/stored";
import { sharedOpinions } from "./agreement";
import { freezeClip, type FrozenClip } from "./frozen-clip";
import { readItemRows } from "./item-rows";
import { planRelease, type ReleasePreview, type Splitting } from "./plan";
import { uniqueNames } from "./portable-names";
import { Pseudonyms } from "./pseudonyms";
import type { AnnotationRecord, ChainRecord, RecordContext } from "./records";

const TIMEOUT_MS = 10 * 60_000;

/** A project at one instant. */
export interface Snapshot {
  /** The release that it would be. */
  number: number;
  pseudonyms: Record<string, string>;
  preview: ReleasePreview;
  statistics: Statistics;
  clips: FrozenClip[];
  /** Of each chain and each annotation, who made it. */
  chains: Pick<ChainRecord["provenance"], "method" | "draft" | "model_labelled">[];
  annotations: AnnotationRecord[];
  /** On the items that have more than one. */
  opinions: Opinion[];
}

function contextOf(project: Project, pseudonyms: Pseudonyms): RecordContext {
  const { protocol, settings } = protocolOf(project);
  const switchedOn = protocol.switches.map(({ key }) => key);
  const fields = fieldsOf(protocol.form({ ...settings, switchedOn }));
  return { exchange: exchangeOf(protocol), settings, fields, pseudonyms };
}

async function read(tx: Transaction, project: Project, splitting?: Splitting): Promise<Snapshot> {
  const now = await projectAsItIs(tx, project);
  requireVariantFinished(now);
  if (variantOf(now)?.version !== variantOf(project)?.version)
    throw new ExpectedError("conflict", "The fields and labels were changed at the same moment. Try again.");
  const { preview, itemIds, splitOf } = await planRelease(tx, project.id, splitting);
  const { obstacles } = preview;
  if (obstacles.length > 0) throw new ExpectedError("unfinished", obstacles.join("\n"), { obstacles });

  const last = await tx.release.findFirst({ where: { projectId: project.id }, orderBy: { number: "desc" } });
  const models = await tx.user.findMany({ where: { isModel: true }, select: { id: true } });
  const pseudonyms = new Pseudonyms(fromJson(last?.pseudonyms ?? {}), new Set(models.map(({ id }) => id)));
  const context = contextOf(project, pseudonyms);
  const fileNameFor = uniqueNames();

  const found: Pick<Snapshot, "clips" | "chains" | "annotations" | "opinions"> = {
    clips: [],
    chains: [],
    annotations: [],
    opinions: [],
  };
  for await (const item of readItemRows(tx, itemIds)) {
    const placement = { fileName: fileNameFor(item.key), split: splitOf.get(item.key) ?? null };
    const frozen = freezeClip(item, placement, context);
    if (!frozen) continue;
    found.clips.push(frozen.clip);
    found.opinions.push(...sharedOpinions(project, item));
    found.chains.push(...frozen.chains.map(({ provenance: { fields, ...makers } }) => makers));
    found.annotations.push(
      ...frozen.annotations.map(({ annotator, model_labelled }) => ({ annotator, model_labelled })),
    );
  }
  const statistics = await loadStatistics(tx, project, ["approved"]);
  return { ...found, number: (last?.number ?? 0) + 1, pseudonyms: pseudonyms.all(), preview, statistics };
}

/** Every query sees the database as the first one did, and none takes a lock, so people go on working. */
export function takeSnapshot(project: Project, splitting?: Splitting): Promise<Snapshot> {
  return db().$transaction((tx) => read(tx, project, splitting), {
    isolationLevel: "RepeatableRead",
    timeout: TIMEOUT_MS,
  });
}
