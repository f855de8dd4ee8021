import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Ask, OpenQuestion } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { type Connection, connectionTo } from "@/lib/platform/models/connection";
import { hashOfRequest } from "@/lib/platform/models/stored-replies";
import type { InquiryQuestion } from "@/lib/protocols/inquiry";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import { modelRun } from "../runs/model-run";
import { itemIdOf, RunStopped, type StepAtWork } from "../runs/step";
import { loadItems, loadRecords, loadSetup } from "../study/load";
import { footageOf, silenceOf } from "./footage";
import { basisOf, type Inquiring, requireKind } from "./order";
import { openQuestions, requestOf } from "./questions";
import { closeSheet, erasably, openSheet, type SheetId, storeAnswer } from "./sheet";

const MISSED_TEMPERATURE =
  "This model does not take the temperature that was asked for, and answered at another.";

const runOptionsSchema = z.object({ inquiryId: z.string() });

interface Asker extends Inquiring {
  projectId: string;
  inquiryId: string;
  connection: Connection;
  ask: Ask;
}

interface Sitting {
  sheet: SheetId;
  step: StepAtWork;
  warnings: Set<string | undefined>;
}

async function answerTo(question: InquiryQuestion, asker: Asker, sitting: Sitting): Promise<Json> {
  const { sheet, step, warnings } = sitting;
  const { signal, note } = step;
  if ("measure" in question) return silenceOf(sheet.itemId, signal);

  const footage = question.video && (await footageOf(asker.model, sheet.itemId, question.video.fps, signal));
  const request = await requestOf(question, footage?.parts ?? []);
  const heard: OpenQuestion<Json>["heard"] = (_, reply) => {
    if (reply.missedTemperature) warnings.add(MISSED_TEMPERATURE);
  };
  const asking = { request, signal, note, heard };
  const { value, warning } = await erasably(sheet, hashOfRequest(asker.connection, request), () =>
    "take" in question
      ? asker.ask({ ...asking, take: ({ text }) => question.take(text) })
      : asker.ask({ ...asking, read: (json) => question.read(json) }),
  );
  warnings.add(footage?.warning).add(warning);
  return value;
}

/** Each answer is stored as it comes. A call that fails keeps no other from being made, and fails the step at the end. */
async function askItem(asker: Asker, step: StepAtWork): Promise<void> {
  const itemId = itemIdOf(step);
  const sheet = { inquiryId: asker.inquiryId, itemId };
  const answers = { ...(await openSheet(sheet)) };
  const records = await loadRecords(asker.projectId, { itemId });
  const [item] = await loadItems(asker.projectId, { itemId });
  if (!item) return;

  const sitting: Sitting = { sheet, step, warnings: new Set() };
  const failures = new Map<string, CallFailed>();
  const due = (): InquiryQuestion[] =>
    openQuestions(asker, { item, records }, answers).filter(({ key }) => !failures.has(key));
  for (let questions = due(); questions.length > 0; questions = due()) {
    for (const question of questions) {
      try {
        const answer = await answerTo(question, asker, sitting);
        await storeAnswer(sheet, question.key, answer);
        answers[question.key] = answer;
      } catch (error) {
        if (!(error instanceof CallFailed) || error.final) throw error;
        failures.set(question.key, error);
      }
    }
  }
  await closeSheet(sheet);
  const [failure] = failures.values();
  if (failure) throw failure;
  const warning = [...sitting.warnings].filter(Boolean).join(" ") || undefined;
  await transaction((tx) => step.settle(tx, "done", warning));
}

export const planInquiry = modelRun(async ({ run, project, model, ask }) => {
  const { inquiryId } = runOptionsSchema.parse(run.options);
  const inquiry = await db().inquiry.findUnique({ where: { id: inquiryId } });
  if (!inquiry) throw new RunStopped("This inquiry was removed.");
  const inquiring = {
    kind: requireKind(project, inquiry.kind),
    options: fromJson<JsonObject>(inquiry.options),
    model,
    setup: await loadSetup(project),
  };
  if (basisOf(inquiring) !== inquiry.basis) {
    throw new RunStopped(
      "The model's id or temperature, the prompts or the project's files have changed since this began. Start it anew: stored replies cost nothing.",
    );
  }
  const asker = { ...inquiring, projectId: project.id, inquiryId, connection: connectionTo(model), ask };
  return (step) => askItem(asker, step);
});
