import { db } from "@/lib/platform/database/client";
import { storableText } from "@/lib/protocols/value";
import { type Actor, OPERATOR } from "./access";

/** `text` follows the person's name: `invited a lead`. A null project means the whole site. Call it outside a transaction. */
export async function logActivity(actor: Actor, projectId: string | null, text: string): Promise<void> {
  const userId = actor === OPERATOR ? null : actor.id;
  await db().activity.create({ data: { projectId, userId, text: storableText(text) } });
}
