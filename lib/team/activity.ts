import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { storableText } from "@/lib/protocols/value";
import { accountIdOf, type Actor, authorize, OPERATOR, requireAdmin } from "./access";

const PAGE_SIZE = 25;

/** `text` follows the person's name: `invited a lead`. A null project means the whole site. Call it outside a transaction. */
export async function logActivity(actor: Actor, projectId: string | null, text: string): Promise<void> {
  await db().activity.create({ data: { projectId, userId: accountIdOf(actor), text: storableText(text) } });
}

export const activityQuerySchema = z.object({
  after: z
    .string()
    .regex(/^\d{1,18}$/, "Give the `next` of the page before.")
    .optional(),
});

export interface ActivityPage {
  rows: { id: string; at: string; who: string; text: string; project: string | null }[];
  next?: string;
}

/** Newest first. Without a project it is the whole site's log, every project's included. */
export async function listActivity(
  actor: Actor,
  projectId: string | undefined,
  { after }: z.infer<typeof activityQuerySchema>,
): Promise<ActivityPage> {
  if (projectId === undefined) requireAdmin(actor, "read the whole site's activity");
  else await authorize(actor, projectId, "manage");
  const found = await db().activity.findMany({
    where: { projectId, id: after === undefined ? undefined : { lt: BigInt(after) } },
    include: { user: { select: { name: true } }, project: { select: { name: true } } },
    orderBy: { id: "desc" },
    take: PAGE_SIZE + 1,
  });
  const rows = found.slice(0, PAGE_SIZE).map(({ id, createdAt, user, text, project }) => ({
    id: String(id),
    at: createdAt.toISOString(),
    who: (user ?? OPERATOR).name,
    text,
    project: project?.name ?? null,
  }));
  return { rows, next: found.length > PAGE_SIZE ? rows.at(-1)?.id : undefined };
}
