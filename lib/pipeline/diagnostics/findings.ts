import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { DiagnosisKind, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { ARMS, SUPPORT_VERDICTS, SURFACE_VERDICTS } from "@/lib/protocols/diagnostic-verdicts";
import { diagnosticsOf } from "@/lib/protocols/diagnostics";
import { scoringOf } from "@/lib/protocols/scoring";
import { textSchema } from "@/lib/protocols/text-schema";
import { accountIdOf, type Actor, authorize } from "@/lib/team/access";
import { clipsAwaiting, noteClipSighting } from "../baseline/seen-clips";
import { readLines } from "../evaluation/benchmarks";
import { protocolOf } from "../projects";

const PAGE_SIZE = 20;

const page = z.coerce.number().int().min(1).max(1_000_000).default(1);

export const statementQuerySchema = z.object({
  verdict: z.enum(SUPPORT_VERDICTS).optional(),
  field: textSchema(100).optional(),
  page,
});

export const readingQuerySchema = z.object({
  verdict: z.enum(SURFACE_VERDICTS).optional(),
  arm: z.enum(ARMS).optional(),
  chains: z.enum(["masked", "control"]).optional(),
  page,
});

/** One verdict with what it is about. */
export interface Finding {
  lineId: string;
  /** A statement's field, or a chain's person and feelings. */
  about: string;
  /** The statement, or the description. */
  text: string;
  verdict: string;
  reason: string;
}

export interface Findings {
  findings: Finding[];
  total: number;
  pages: number;
  /** Not in the total: those on clips where this person's own answer is still to come. */
  withheld: number;
}

interface Opened {
  project: Project;
  benchmarkId: string;
  hidden: string[];
  /** Call it with the rows that are about to be shown. */
  show: (rows: readonly { clipKey: string }[]) => Promise<void>;
}

async function open(actor: Actor, projectId: string, id: string, kind: DiagnosisKind): Promise<Opened> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const benchmarkId = (await db().diagnosis.findFirst({ where: { id, kind } }))?.benchmarkId ?? "";
  const clips = await db().benchmarkClip.findMany({
    where: { benchmarkId, benchmark: { projectId } },
    select: { key: true, itemId: true },
  });
  if (clips.length === 0) throw new ExpectedError("not_found", "This project has no such diagnosis.");
  const userId = accountIdOf(actor);
  const isAwaiting = await clipsAwaiting(projectId, actor.id);
  return {
    project,
    benchmarkId,
    hidden: clips.filter(({ key, itemId }) => isAwaiting({ clipKey: key, itemId })).map(({ key }) => key),
    async show(rows) {
      for (const { key, itemId } of clips.filter((clip) =>
        rows.some(({ clipKey }) => clipKey === clip.key),
      )) {
        if (userId) await noteClipSighting({ projectId, userId }, { clipKey: key, itemId });
      }
    },
  };
}

function pageOf(number: number): { skip: number; take: number } {
  return { skip: (number - 1) * PAGE_SIZE, take: PAGE_SIZE };
}

function listed(findings: Finding[], total: number, all: number): Findings {
  return { findings, total, pages: Math.ceil(total / PAGE_SIZE), withheld: all - total };
}

export async function listStatements(
  actor: Actor,
  projectId: string,
  diagnosisId: string,
  { verdict, field, page }: z.infer<typeof statementQuerySchema>,
): Promise<Findings> {
  const { project, hidden, show } = await open(actor, projectId, diagnosisId, "unsupported");
  const all = { diagnosisId, verdict, field };
  const where = { ...all, clipKey: { notIn: hidden } };
  const rows = await db().statement.findMany({
    where,
    orderBy: [{ lineId: "asc" }, { position: "asc" }],
    ...pageOf(page),
  });
  await show(rows);
  const { fields } = scoringOf(protocolOf(project).protocol);
  const findings = rows.map(({ lineId, field, text, verdict, reason }) => {
    return { lineId, about: fields.find(({ key }) => key === field)?.label ?? field, text, verdict, reason };
  });
  return listed(findings, await db().statement.count({ where }), await db().statement.count({ where: all }));
}

export async function listReadings(
  actor: Actor,
  projectId: string,
  diagnosisId: string,
  { verdict, arm, chains, page }: z.infer<typeof readingQuerySchema>,
): Promise<Findings> {
  const { project, benchmarkId, hidden, show } = await open(actor, projectId, diagnosisId, "surface");
  const all = { diagnosisId, verdict, arm, isControl: chains && chains === "control" };
  const where = { ...all, clipKey: { notIn: hidden } };
  const rows = await db().surfaceReading.findMany({
    where,
    orderBy: [{ lineId: "asc" }, { arm: "asc" }],
    ...pageOf(page),
  });
  await show(rows);
  const { surface } = diagnosticsOf(protocolOf(project).protocol);
  const findings: Finding[] = [];
  for (const { lineId, description, verdict, reason } of rows) {
    const [chain] = surface.casesIn(await readLines(benchmarkId, { id: lineId }), 0);
    const about = chain ? `${chain.focus.person} feels ${chain.felt} and shows ${chain.shown}` : "";
    findings.push({ lineId, about, text: description, verdict, reason });
  }
  return listed(
    findings,
    await db().surfaceReading.count({ where }),
    await db().surfaceReading.count({ where: all }),
  );
}
