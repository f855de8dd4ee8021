import { describeProblem, inLineOrder, type Problem } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { readEpisodeFile } from "@/lib/protocols/episode-file";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { fieldsOf } from "@/lib/protocols/field";
import { type Actor, authorize } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { findItemByName, storedName } from "./clip-ids";
import { bytesWithinLimit, type IncomingFile } from "./limits";
import { type ChainLine, mergeChains } from "./merge-chains";
import { type ImportReport, inFile, refusal } from "./report";

export interface ChainReport extends ImportReport {
  /** How many of the added chains took the place of one with the same id. */
  replaced: number;
}

interface Group {
  item: Item;
  lines: ChainLine[];
}

/** One clip's chains are stored in one transaction, and a long film may have thousands. */
const CLIP_TIME_LIMIT_MS = 10 * 60 * 1000;

async function groupByItem(
  projectId: string,
  lines: readonly ChainLine[],
): Promise<{ groups: Group[]; problems: Problem[] }> {
  const itemsByName = new Map<string, Item | undefined>();
  const groups = new Map<string, Group>();
  const problems: Problem[] = [];
  for (const entry of lines) {
    const { clip, id } = entry.record;
    if (!itemsByName.has(clip)) itemsByName.set(clip, await findItemByName(db(), projectId, clip));
    const item = itemsByName.get(clip);
    if (!item || item.state === "failed") {
      const cause = item
        ? `the video of "${item.key}" failed to import`
        : `the project has no clip "${clip}"`;
      const message = `"${id}" is left out: ${cause}. Import its video first.`;
      problems.push({ severity: "error", line: entry.line, field: "clip", message });
      continue;
    }
    const group = groups.get(item.id) ?? { item, lines: [] };
    group.lines.push(entry);
    groups.set(item.id, group);
  }
  return { groups: [...groups.values()], problems };
}

/** Annotators mend a draft that breaks a rule. An unknown label is more likely a fault of the whole file. */
async function brokenRules(project: Project, item: Item, lines: readonly ChainLine[]): Promise<Problem[]> {
  const { protocol, settings } = protocolOf(project);
  const media = item.playableHash
    ? await db().media.findUnique({ where: { hash: item.playableHash } })
    : null;
  const context = { settings, duration: media?.duration ?? undefined };
  return lines.flatMap(({ line, record }) =>
    protocol
      .check(record.values, context)
      .filter((finding) => finding.severity === "error")
      .map(({ code, field, message }) => ({
        severity: code === "label" ? "error" : "warning",
        line,
        field: field ?? undefined,
        message: `${message} The draft is stored, and flagged for its annotator.`,
      })),
  );
}

async function readChains(
  project: Project,
  file: IncomingFile,
): Promise<{ groups: Group[]; problems: Problem[][] }> {
  const { protocol, settings } = protocolOf(project);
  const read = readEpisodeFile(await bytesWithinLimit("chains", file), exchangeOf(protocol), settings);
  if (read.records.length === 0) {
    const errors = read.problems.filter((problem) => problem.severity === "error");
    const causes = [...errors.slice(0, 5).map(describeProblem), ...(errors.length > 5 ? ["…"] : [])];
    throw refusal("invalid", file.fileName, ["No chain could be read from this file.", ...causes].join("\n"));
  }

  const { groups, problems: unmatched } = await groupByItem(project.id, read.records);
  return { groups, problems: [read.problems, unmatched] };
}

/** The caller has authorized the actor. `keepsDrafts` leaves alone every item that has any. */
export async function storeChains(
  project: Project,
  file: IncomingFile,
  { author = storedName(file.fileName), keepsDrafts = false } = {},
): Promise<ChainReport> {
  const { protocol, settings } = protocolOf(project);
  const { groups, problems } = await readChains(project, file);
  const counts = { added: 0, replaced: 0, unchanged: 0 };
  const origin = { author, fields: fieldsOf(protocol.form(settings)) };
  for (const { item, lines } of groups) {
    if (keepsDrafts && (item.draftRunId ?? item.begunAt)) continue;
    const merge = await db().$transaction((tx) => mergeChains(tx, item, lines, origin), {
      timeout: CLIP_TIME_LIMIT_MS,
    });
    counts.added += merge.added.length + merge.replaced.length;
    counts.replaced += merge.replaced.length;
    counts.unchanged += merge.unchanged.length;
    const stored = [...merge.added, ...merge.replaced, ...merge.unchanged];
    problems.push(merge.problems, await brokenRules(project, item, stored));
  }
  return { ...counts, problems: inFile(file.fileName, inLineOrder(problems.flat())) };
}

/** Stores chains made elsewhere as the drafts of the clips that they name, and offers those clips. */
export async function importChains(
  actor: Actor,
  projectId: string,
  file: IncomingFile,
): Promise<ChainReport> {
  const { project } = await authorize(actor, projectId, "import");
  return storeChains(project, file);
}

/** The faults of a chain file that an import would find, short of those that depend on the drafts already there. */
export async function checkChains(
  project: Project,
  file: IncomingFile,
): Promise<{ chains: number; clips: number; problems: Problem[] }> {
  const { groups, problems } = await readChains(project, file);
  for (const { item, lines } of groups) problems.push(await brokenRules(project, item, lines));
  const chains = groups.reduce((sum, { lines }) => sum + lines.length, 0);
  return { chains, clips: groups.length, problems: inFile(file.fileName, inLineOrder(problems.flat())) };
}
