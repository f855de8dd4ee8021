import { api } from "@/lib/client/api";
import type { ValidationSheet } from "@/lib/pipeline/qa/validation";
import type { ReviewPage } from "@/lib/pipeline/review/sheet";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import { compare, type Comparison, openParts } from "@/lib/protocols/review/compare";
import { type Choices, readPoint } from "@/lib/protocols/review/points";
import type { Random } from "@/lib/stats/random";
import { pauseAbout } from "./chance";
import type { Ledger } from "./ledger";
import { allowing, insist } from "./requests";

const REJECT_CHANCE = 0.1;

/** Keeps the chain, as the first person who kept it has it. */
function choicesFor(part: string, { episodes }: Comparison): Choices {
  const episode = episodes.find(({ id }) => id === part);
  const [keeper] = episode?.keepers.values() ?? [];
  return Object.fromEntries(
    (episode?.disputed ?? []).map((point) => [
      point,
      { value: keeper?.values[readPoint(point).field ?? ""] ?? null },
    ]),
  );
}

async function reviewOneClip(projectId: string, ledger: Ledger): Promise<void> {
  const { sheet } = await insist(() => api<ReviewPage>("GET", `/projects/${projectId}/review`));
  if (sheet?.state !== "open") return;
  const itemId = sheet.clip.id;
  const voices = sheet.columns.filter(({ counts }) => counts);
  const context = { settings: DEFAULT_SETTINGS, duration: sheet.clip.duration };
  const comparison = compare({ ...sheet, voices }, sheet.choices, protocolById("blueprint"), context);
  for (const { id: part } of openParts(comparison)) {
    const body = { voices: voices.map(({ id }) => id), part, choices: choicesFor(part, comparison) };
    await insist(() => api("POST", `/items/${itemId}/review/verification`, { body })).then(
      () => ledger.passes.push({ itemId, part }),
      // A try whose answer was lost has closed the review.
      allowing(409),
    );
  }
}

async function validateOneClip(projectId: string, ledger: Ledger, random: Random): Promise<void> {
  const { sheet } = await insist(() =>
    api<{ sheet: ValidationSheet | null }>("GET", `/projects/${projectId}/validation`),
  );
  for (const { id, hash } of sheet?.pairs.filter(({ state }) => state === "pending") ?? []) {
    const state = random() < REJECT_CHANCE ? "rejected" : "approved";
    const body = { hash, state, reason: "The question gives its answer away." };
    await insist(() => api("PUT", `/pairs/${id}/decision`, { body }));
    ledger.decisions.set(id, { hash, state });
  }
}

export async function reviewAndValidate(
  projectId: string,
  ledger: Ledger,
  { random, pauseMs, stop }: { random: Random; pauseMs: number; stop: AbortSignal },
): Promise<void> {
  while (!stop.aborted) {
    await reviewOneClip(projectId, ledger);
    await validateOneClip(projectId, ledger, random);
    await pauseAbout(pauseMs, random, stop);
  }
}
