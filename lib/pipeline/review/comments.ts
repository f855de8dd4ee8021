import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { fieldsOf } from "@/lib/protocols/field";
import { textSchema } from "@/lib/protocols/text-schema";
import type { Actor } from "@/lib/team/access";
import { authorizeItemFor } from "../item-access";
import { protocolOf } from "../projects";

export const commentSchema = z.object({
  episodeId: z.uuid(),
  field: textSchema(100),
  text: textSchema(2000),
});

export interface CommentView extends z.infer<typeof commentSchema> {
  id: string;
  userId: string;
  who: string;
  at: string;
}

/** No role check: callers authorize. */
export async function commentsOn(itemId: string): Promise<CommentView[]> {
  const rows = await db().comment.findMany({
    where: { itemId },
    include: { user: { select: { name: true } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, episodeId, field, text, userId, user, createdAt }) => {
    return { id, episodeId, field, text, userId, who: user.name, at: createdAt.toISOString() };
  });
}

export async function addComment(
  actor: Actor,
  itemId: string,
  comment: z.infer<typeof commentSchema>,
): Promise<CommentView[]> {
  const { protocol, settings } = protocolOf((await authorizeItemFor(actor, itemId, "review")).project);
  if (!fieldsOf(protocol.form(settings)).some(({ key }) => key === comment.field))
    throw new ExpectedError("invalid", `This project has no field "${comment.field}".`);
  if ((await db().episode.count({ where: { id: comment.episodeId, itemId } })) === 0)
    throw new ExpectedError("not_found", "This clip has no such chain.");
  await db().comment.create({ data: { ...comment, itemId, userId: actor.id } });
  return commentsOn(itemId);
}

/** Only one's own. Removing one that is gone changes nothing. */
export async function removeComment(actor: Actor, itemId: string, id: string): Promise<CommentView[]> {
  await authorizeItemFor(actor, itemId, "review");
  await db().comment.deleteMany({ where: { id, itemId, userId: actor.id } });
  return commentsOn(itemId);
}
