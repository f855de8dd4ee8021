import { setTimeout as sleep } from "node:timers/promises";
import { percentile, rounded } from "../figures";
import type { Site } from "./site";
import { Tab } from "./tab";

const PAUSE_MS = 20;
const QUIET_MS = 3000;

/** How long something took, and the saves meanwhile. */
interface Meanwhile {
  seconds: number;
  save_p50_ms: number;
  save_p99_ms: number;
  save_slowest_ms: number;
}

export type ReportFigures = Record<string, Meanwhile>;

async function saveDuring(tab: Tab, work: () => Promise<unknown>): Promise<Meanwhile> {
  const began = performance.now();
  const done = new AbortController();
  const waits: number[] = [];
  async function save(): Promise<void> {
    do {
      const sent = performance.now();
      await tab.toggle();
      waits.push(performance.now() - sent);
      await sleep(PAUSE_MS);
    } while (!done.signal.aborted);
  }
  await Promise.all([save(), work().finally(() => done.abort())]);
  const wait = (share: number): number => rounded(percentile(waits, share), 1);
  const seconds = rounded((performance.now() - began) / 1000, 1);
  return { seconds, save_p50_ms: wait(0.5), save_p99_ms: wait(0.99), save_slowest_ms: wait(1) };
}

/** Freezes a release, uploads its own answers as a model's, and opens the leaderboard. */
async function rankAnswers({ lead, database, projectId }: Site): Promise<void> {
  const url = `/projects/${projectId}`;
  const release = await lead.api<{ id: string }>("POST", `${url}/releases`, { name: "Benchmark" });
  const { rows } = await database.query<{ line: string }>(
    `SELECT json_build_object('id', pair->'id', 'answer', pair->'answer')::text AS line
     FROM (SELECT line::jsonb AS pair FROM "QaPair" WHERE state = 'approved' OFFSET 0) pairs`,
  );
  const answers = Buffer.from(rows.map(({ line }) => line).join("\n"));
  await lead.api("POST", `${url}/evaluations/answers?name=answers.jsonl&releaseId=${release.id}`, answers);
  const benchmark = await database.query<{ id: string }>(`SELECT id FROM "Benchmark"`);
  await lead.api("GET", `${url}/leaderboards/${benchmark.rows[0]?.id}`);
}

/** One annotator saves while the lead does nothing, and then while each report is worked out for the first time. */
export async function saveDuringReports(site: Site): Promise<ReportFigures> {
  const { lead, annotators, projectId } = site;
  const tab = await Tab.open(annotators[0] ?? lead, projectId);
  const figures: ReportFigures = { none: await saveDuring(tab, () => sleep(QUIET_MS)) };
  for (const name of ["statistics", "agreement", "quality"])
    figures[name] = await saveDuring(tab, () => lead.api("GET", `/projects/${projectId}/${name}`));
  figures.release_to_leaderboard = await saveDuring(tab, () => rankAnswers(site));
  return figures;
}
