import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type APIRequestContext, expect, type Page } from "@playwright/test";
import { writeVtt } from "../lib/formats/subtitles/write-vtt";
import type { AssignmentView } from "../lib/pipeline/annotation/assignment";
import type { PairView } from "../lib/pipeline/qa/validation";
import { MARKUP_IN_A_NAME, planted } from "../testing/markup";
import type { Play, ProviderCall } from "../testing/provider-server";
import { sampleFile } from "./sample-project";
import { button, PASSWORD, previewFiles } from "./steps";

export const SUBTITLES = Buffer.from(
  writeVtt([{ start: 0, end: 20, speaker: planted("speaker"), text: planted("subtitle") }]),
);

export function apiOf(request: APIRequestContext) {
  return async (method: string, route: string, options: Parameters<APIRequestContext["fetch"]>[1] = {}) => {
    const response = await request.fetch(`/api/v1${route}`, { method, ...options });
    if (!response.ok()) throw new Error(`${route}: ${await response.text()}`);
    return response.status() === 204 ? undefined : response.json();
  };
}
export type Api = ReturnType<typeof apiOf>;

/** A model that answers with markup, as a drafter, a polisher, a judge or an observer. */
export function plantedReply({ text }: ProviderCall): Play {
  const asked = JSON.parse(/^\{"(?:field|people)":.*$/m.exec(text)?.[0] ?? "{}");
  const reply = planted("reply");
  if (asked.fields) {
    const fields = Object.entries<{ text: string }>(asked.fields);
    return { json: Object.fromEntries(fields.map(([key, field]) => [key, `${field.text} ${reply}`])) };
  }
  if (asked.field) return { json: { reason: reply, adequacy: 1, redundancy: 0 } };
  if (!text.includes("roster")) return { text: reply };
  const subject = "[Grey Coat-Clerk]";
  return { json: { roster: [subject], chains: [{ subject, anchor: { start: 1, end: 2 }, event: reply }] } };
}

export async function rewordPrompts(api: Api, url: string): Promise<void> {
  for (const { key, builtIn } of (await api("GET", `${url}/prompts`)).prompts) {
    const text = { ...builtIn, instructions: planted("prompt") + builtIn.instructions };
    await api("PUT", `${url}/prompts/${key}`, { data: { text, basedOn: 0 } });
  }
}

/** Leaves `request` signed in as the new member. */
export async function join(request: APIRequestContext, invitation: string): Promise<void> {
  const account = { name: planted("person"), email: `${randomUUID()}@example.org`, password: PASSWORD };
  await apiOf(request)("POST", `/invitations/${invitation.split("/")[2]}/account`, { data: account });
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  await request.post("/api/auth/callback/credentials", { form: { ...account, csrfToken, json: "true" } });
}

export async function importClip(api: Api, url: string, number: number): Promise<string> {
  const clip = `${MARKUP_IN_A_NAME}${number}`;
  const data = sampleFile("clips/closing-time.mp4");
  await api("POST", `${url}/videos`, { params: { name: `${clip}.mp4` }, data });
  await api("POST", `${url}/subtitles`, { params: { name: `${clip}.vtt`, clip }, data: SUBTITLES });
  return clip;
}

export async function importDrafts(api: Api, url: string, clip: string): Promise<void> {
  const drafts = sampleFile("drafts.jsonl").toString().split("\n").slice(0, 2);
  const chains = drafts.map((draft) => {
    const chain = JSON.parse(draft.replaceAll("closing-time", clip).replaceAll("Marta", "<script>roster"));
    chain["1_condition"].physical_condition.event = chain.anchor.text = planted("draft");
    return JSON.stringify(chain);
  });
  const params = { name: `${clip}.jsonl` };
  await api("POST", `${url}/chains`, { params, data: Buffer.from(chains.join("\n")) });
}

/** Accepts the next clip's drafts, but for the first chain's event where another is given. */
export async function annotate(api: Api, url: string, event?: string): Promise<AssignmentView> {
  const { assignment } = (await api("POST", `${url}/claim`)) as { assignment: AssignmentView };
  const edits = assignment.answers.annotations.flatMap(({ id: episodeId, draft }, chain) =>
    Object.keys({ ...draft, gaze: "" }).map((field) => {
      const value = field === "gaze" ? "away" : chain === 0 && field === "event" && event;
      const verdict = value ? { kind: "corrected", value } : { kind: "accepted" };
      return { id: randomUUID(), change: { type: "verdict", episodeId, field, verdict, basedOn: null } };
    }),
  );
  await api("POST", `/assignments/${assignment.id}/edits`, { data: { edits } });
  await api("POST", `/assignments/${assignment.id}/submission`);
  return assignment;
}

export async function expectFinished(api: Api, runId: string): Promise<void> {
  await expect.poll(() => api("GET", `/runs/${runId}`)).toMatchObject({ state: "finished", failed: 0 });
}

/** Has the model draft a new clip with the project's own prompt, and again with the built-in one. */
export async function draftTwice(api: Api, url: string, modelId: string): Promise<void> {
  await importClip(api, url, 3);
  const order = { modelId, method: "single" };
  const { id } = await api("POST", `${url}/drafting`, { data: { ...order, which: "undrafted" } });
  await expectFinished(api, id);
  await api("POST", `${url}/drafting`, { data: { ...order, which: "compare", builtInPrompts: true } });
}

/** Releases one pair with texts, and has an answer to it judged. */
export async function releaseAndEvaluate(api: Api, url: string, judgeId: string) {
  const pairs: PairView[] = (await api("GET", `${url}/validation`)).sheet.pairs;
  const { id, hash } = pairs.find(({ content }) => content.task === "T3")!;
  await api("PUT", `/pairs/${id}/decision`, { data: { hash, state: "approved" } });
  const release = await api("POST", `${url}/releases`, { data: { name: planted("release"), videos: false } });
  const line = await api("GET", `${url}/export`);
  const answer = { external_reality: planted("answer"), internal_driver: planted("answer") };
  await api("POST", `${url}/evaluations/answers`, {
    params: { name: "answers.jsonl", releaseId: release.id, evaluationName: planted("entrant") },
    data: Buffer.from(JSON.stringify({ id: line.id, answer })),
  });
  const [evaluation] = await api("GET", `${url}/evaluations`);
  const { run } = await api("POST", `${url}/evaluations/${evaluation.id}/runs`, { data: { judgeId } });
  const [benchmark] = await api("GET", `${url}/benchmarks`);
  return { pairId: line.id as string, judgingId: run.id as string, benchmarkId: benchmark.id as string };
}

/** Through the import screen. `item` is the path of its first item, below `url`. */
export async function importStudy(page: Page, home: string, protocol: string, files: Record<string, object>) {
  const api = apiOf(page.request);
  const { id } = await api("POST", "/projects", { data: { name: planted(protocol), protocol } });
  const folder = path.join(home, `markup-${protocol}`);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  const url = `/projects/${id}`;
  await page.goto(`${url}/import`);
  await previewFiles(page, folder, "Choose a folder");
  await button(page, "Import").click();
  await expect(page.getByRole("link", { name: "Continue" })).toBeVisible();
  const [item] = (await api("GET", `${url}/study/items`)).items;
  return { id: id as string, url, item: `/items/${item.id}` };
}
