import { createHmac, randomUUID } from "node:crypto";
import { config } from "@/lib/platform/config";
import { transaction } from "@/lib/platform/database/client";
import { hasAdmin } from "./accounts";
import { VALID_DAYS } from "./invitations";
import { daysFromNow, hashOf } from "./secrets";

function tokenOf(invitationId: string): string {
  return createHmac("sha256", config.secret).update(`setup ${invitationId}`).digest("base64url").slice(0, 32);
}

/**
 * The path of a link that creates the admin, or undefined once there is one. It replaces any earlier link, unless
 * other servers share the database: then all print the same one, or each start would void the others'.
 */
export function createSetupPath({ isShared = false } = {}): Promise<string | undefined> {
  return transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('setup link'))`;
    if (await hasAdmin(tx)) return undefined;
    const open = { projectId: null, usedAt: null, expiresAt: { gt: new Date() } };
    const earlier = isShared ? await tx.invitation.findFirst({ where: open }) : null;
    const id = earlier?.id ?? randomUUID();
    const link = { tokenHash: hashOf(tokenOf(id)), expiresAt: daysFromNow(VALID_DAYS) };
    await tx.invitation.deleteMany({ where: { projectId: null, id: { not: id } } });
    await tx.invitation.upsert({ where: { id }, create: { id, ...link }, update: link });
    return `/join/${tokenOf(id)}`;
  });
}
