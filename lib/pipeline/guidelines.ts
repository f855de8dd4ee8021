import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { storableText } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";

const MAX_LENGTH = 100_000;

export interface GuidelinesView {
  /** 0 until some are saved. */
  version: number;
  text: string;
}

/** The start is left as it is: in Markdown, indentation means something. */
function tidied(text: string): string {
  return storableText(text)
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
}

export const guidelinesChangeSchema = z.object({
  text: z
    .string()
    .max(MAX_LENGTH, `Guidelines have at most ${MAX_LENGTH.toLocaleString("en")} characters.`)
    .describe("Markdown. Empty takes the guidelines away."),
  basedOn: z
    .int()
    .min(0)
    .describe("The version that was edited. Where a later one exists, it is a conflict."),
});

async function latestOf(projectId: string): Promise<GuidelinesView> {
  const latest = await db().guidelines.findFirst({
    where: { projectId },
    orderBy: { version: "desc" },
    select: { version: true, text: true },
  });
  return latest ?? { version: 0, text: "" };
}

export async function getGuidelines(actor: Actor, projectId: string): Promise<GuidelinesView> {
  await authorize(actor, projectId, "view");
  return latestOf(projectId);
}

/** Makes the next version, unless the latest already has this text. */
export async function saveGuidelines(
  actor: Actor,
  projectId: string,
  change: z.infer<typeof guidelinesChangeSchema>,
): Promise<GuidelinesView> {
  await authorize(actor, projectId, "manage");
  const text = tidied(change.text);
  let latest = await latestOf(projectId);
  if (latest.text !== text && latest.version === change.basedOn) {
    const next = { version: latest.version + 1, text };
    // Of two saves at once, the table's key lets one through.
    const { count } = await db().guidelines.createMany({
      data: { projectId, ...next },
      skipDuplicates: true,
    });
    latest = count > 0 ? next : await latestOf(projectId);
  }
  if (latest.text === text) return latest;
  throw new ExpectedError(
    "conflict",
    `The guidelines are at version ${latest.version}, and this text was written on version ${change.basedOn}. It was not saved.`,
  );
}
