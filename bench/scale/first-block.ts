import { sampleFile } from "@/e2e/sample-project";
import type { ValidationSheet } from "@/lib/pipeline/qa/validation";
import type { ReviewPage } from "@/lib/pipeline/review/sheet";
import type { Client } from "./client";
import { Tab } from "./tab";

interface Plan {
  chains: 1 | 2;
  /** None leaves it in the queue, for one person. */
  people: number;
  /** Its last annotator differs from the others. */
  dispute?: "open" | "settled";
  isUnvalidated?: boolean;
}

/** The paper's proportions in eight clips, on which each of 20 annotators has one turn. Two more wait in the queue. */
const PLANS: readonly Plan[] = [
  { chains: 2, people: 3 },
  { chains: 2, people: 2, isUnvalidated: true },
  { chains: 1, people: 3 },
  { chains: 2, people: 2, dispute: "settled" },
  { chains: 2, people: 3 },
  { chains: 1, people: 2 },
  { chains: 2, people: 3, dispute: "open" },
  { chains: 2, people: 2 },
  { chains: 2, people: 0 },
  { chains: 2, people: 0 },
];

export const ANNOTATORS = PLANS.reduce((sum, { people }) => sum + people, 0);
export const CLIPS_IN_BLOCK = PLANS.length;
export const WORKED_CLIPS_IN_BLOCK = PLANS.filter(({ people }) => people > 0).length;

/** Part of each of the block's clip ids. */
export const FIRST_BLOCK = "b000000";

export const CORRECTIONS = {
  event: "Two people talk, and one of them has news that the other did not expect.",
  facial_expression: "A smile that comes a moment late.",
};

/** A whole chain gives more pairs than the paper's do on average, so most of the history's have no effects. */
function chainsFor(scene: string, key: string, { chains, people }: Plan): Buffer {
  const lines = sampleFile("drafts.jsonl")
    .toString()
    .split("\n")
    .filter((line) => line.includes(`"${scene}"`))
    .slice(0, chains)
    .map((line, index) => {
      const chain = JSON.parse(line.replaceAll(`"${scene}`, `"${key}`)) as Record<string, unknown>;
      const hasEffects = people === 0 || (people === 3 && index === 0);
      return JSON.stringify(hasEffects ? chain : { ...chain, "3_effect": undefined });
    });
  return Buffer.from(lines.join("\n"));
}

async function addClip(lead: Client, url: string, index: number, plan: Plan): Promise<string> {
  const scene = index % 2 === 0 ? "closing-time" : "the-gift";
  const key = `${plan.people > 0 ? "clip" : "queued"}-${FIRST_BLOCK}-${index}`;
  await lead.api("POST", `${url}/videos?name=${key}.mp4`, sampleFile(`clips/${scene}.mp4`));
  await lead.api("POST", `${url}/subtitles?name=${key}.vtt&clip=${key}`, sampleFile(`clips/${scene}.vtt`));
  await lead.api("POST", `${url}/chains?name=drafts.jsonl`, chainsFor(scene, key, plan));
  const { items } = await lead.api<{ items: { id: string; key: string }[] }>("GET", `${url}/items`);
  return items.find((item) => item.key === key)?.id ?? "";
}

async function settle(lead: Client, url: string, itemId: string): Promise<void> {
  const { sheet } = await lead.api<ReviewPage>("GET", `${url}/review?item=${itemId}`);
  const voices = sheet?.columns.map(({ id }) => id);
  for (const { id: part } of sheet?.episodes ?? []) {
    const choices = { [`${part}/field/intensity`]: { value: "High" } };
    await lead.api("POST", `/items/${itemId}/review/verification`, { voices, part, choices });
  }
}

async function approve(lead: Client, url: string, itemId: string): Promise<void> {
  const { sheet } = await lead.api<{ sheet: ValidationSheet }>("GET", `${url}/validation?item=${itemId}`);
  for (const { id, hash } of sheet.pairs)
    await lead.api("PUT", `/pairs/${id}/decision`, { hash, state: "approved" });
}

/** Imports, annotates, reviews and validates a few clips through the API, so that the product writes every row. */
export async function workFirstBlock(lead: Client, annotators: Client[], projectId: string): Promise<void> {
  const url = `/projects/${projectId}`;
  const waiting = [...annotators];
  for (const [index, plan] of PLANS.entries()) {
    const itemId = await addClip(lead, url, index, plan);
    for (let n = 1; n < plan.people; n++) await lead.api("POST", `${url}/places`, { itemIds: [itemId] });
    for (const [n, annotator] of waiting.splice(0, plan.people).entries()) {
      const tab = await Tab.open(annotator, projectId);
      const intensity = plan.dispute && (n === plan.people - 1 ? "Low" : "High");
      await tab.send(tab.verdicts({ ...CORRECTIONS, intensity }));
      await tab.submit();
    }
    if (plan.dispute === "settled") await settle(lead, url, itemId);
    if (plan.people > 0 && plan.dispute !== "open" && !plan.isUnvalidated) await approve(lead, url, itemId);
  }
}
