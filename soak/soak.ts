import { setMaxListeners } from "node:events";
import type { Server } from "@/e2e/server";
import { db, disconnect } from "@/lib/platform/database/client";
import { messageOf } from "@/lib/platform/errors";
import { type Random, seededRandom } from "@/lib/stats/random";
import { addressOf } from "@/testing/processes";
import { Annotator } from "./annotator";
import { audit, type Findings } from "./checks/audit";
import { findStuck } from "./checks/stuck";
import { type Fault, injectFaults } from "./faults";
import { makeFootage } from "./footage";
import { reviewAndValidate } from "./lead";
import { Ledger } from "./ledger";
import type { Options } from "./options";
import type { Provider } from "./provider";
import { Supply } from "./supply";
import { gatherTeam } from "./team";
import { eventually } from "./waiting";

export interface Result {
  faults: Fault[];
  acknowledged: number;
  findings: Findings;
  /** How much of each kind of work the run held. */
  work: Record<string, number>;
}

const ANNOTATORS = 20;
/** Each has a clip on screen and one fetched ahead. */
const PLACES_AHEAD = 2.5 * ANNOTATORS;
const SETTLES_WITHIN_MS = 120_000;

async function isHealthy({ url }: Server): Promise<boolean> {
  const response = await fetch(`${url}/api/health`).catch(() => undefined);
  await response?.body?.cancel();
  return response?.ok === true;
}

/** Lets the outboxes empty and the jobs end, then reads the database. */
async function settleAndAudit(
  server: Server,
  ledger: Ledger,
  annotators: Annotator[],
): Promise<Omit<Result, "faults">> {
  await eventually(() => isHealthy(server), SETTLES_WITHIN_MS, 250);
  process.env.DATABASE_URL = addressOf(server.data).url;
  try {
    const isSettled = async (): Promise<boolean> =>
      annotators.every(({ isServed }) => isServed) && (await findStuck(ledger)).length === 0;
    await eventually(isSettled, SETTLES_WITHIN_MS, 500);
    const unserved = annotators.filter(({ isServed }) => !isServed);
    const { findings, storedUnheard } = await audit(ledger);
    findings.stuck.push(...unserved.map(() => "An annotator still waits for a clip."));
    const work = {
      stored_unheard: storedUnheard,
      submissions: await db().submission.count(),
      passes: ledger.passes.length,
      decisions: ledger.decisions.size,
      job_steps: await db().step.count({ where: { state: "done" } }),
      model_replies: await db().modelCall.count(),
    };
    return { acknowledged: ledger.acknowledged, findings, work };
  } finally {
    await disconnect();
  }
}

export async function soak(
  server: Server,
  provider: Provider,
  options: Options,
  note: (text: string) => void,
): Promise<Result> {
  const { pauseMs, seed } = options;
  const diceOf = (name: string | number): Random => seededRandom(`${name} ${seed}`);
  const ledger = new Ledger();
  const [{ projectId, lead, annotators: browsers }, footage] = await Promise.all([
    gatherTeam(server.setupLink, ANNOTATORS, ledger),
    makeFootage(server.home),
  ]);
  const supply = new Supply(projectId, footage, ledger, PLACES_AHEAD);
  await lead.run(() => supply.prepare(provider.compatibleUrl));

  const stopping = new AbortController();
  const stop = stopping.signal;
  setMaxListeners(0, stop);
  const annotators = browsers.map((browser, index) => new Annotator(browser, projectId, diceOf(index)));
  const working = [
    ...annotators.map((annotator) => annotator.work(pauseMs, stop)),
    lead.run(() => reviewAndValidate(projectId, ledger, { random: diceOf("lead"), pauseMs, stop })),
    lead.run(() => supply.keepUp(diceOf("supply"), stop)),
  ].map((work) => work.catch((error: unknown) => ledger.errors.push(messageOf(error))));

  try {
    const faults = await injectFaults({ server, provider, ledger }, options, note);
    const leadHasWorked = (): boolean => ledger.passes.length > 0 && ledger.decisions.size > 0;
    if (!(await eventually(leadHasWorked, SETTLES_WITHIN_MS)))
      ledger.errors.push("No work reached the lead.");
    stopping.abort();
    await Promise.all(working);
    note("Waiting for the outboxes and the jobs ...");
    return { faults, ...(await settleAndAudit(server, ledger, annotators)) };
  } finally {
    stopping.abort();
    for (const annotator of annotators) annotator.leave();
    lead.close();
  }
}
