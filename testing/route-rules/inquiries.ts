import { randomUUID } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import type { Params, Rules } from "../route-rule";
import { model } from "./models";

async function inquiry({ projectId }: Params): Promise<Params> {
  const asker = { modelId: "m", modelName: "m", takesVideo: false };
  const data = { projectId, kind: "any", options: {}, promptVersion: "1", basis: randomUUID(), ...asker };
  return { inquiryId: (await db().inquiry.create({ data })).id };
}

const order = { from: "lead", body: { modelId: "{modelId}", kind: "any" }, fresh: model } as const;

export const rules: Rules = {
  "GET /projects/{projectId}/inquiries": { from: "lead" },
  "POST /projects/{projectId}/inquiries": order,
  "POST /projects/{projectId}/inquiries/estimate": order,
  "DELETE /projects/{projectId}/inquiries/{inquiryId}": { from: "lead", fresh: inquiry },
};
