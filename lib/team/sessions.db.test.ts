import { encode } from "next-auth/jwt";
import { afterEach, expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { newStudy } from "@/testing/study";
import { actorOfRequest, endSession, startSession } from "./sessions";

afterEach(() => void vi.useRealTimers());

const ENDINGS: Record<string, (sessionId: string, userId: string) => unknown> = {
  "signing out": endSession,
  "its record's end": (id) => db().session.update({ where: { id }, data: { expiresAt: new Date(0) } }),
  "its cookie's end": () => vi.setSystemTime(Date.now() + 3_600_000),
  deactivation: (_, id) => db().user.update({ where: { id }, data: { archivedAt: new Date() } }),
};

test.each(Object.keys(ENDINGS))("a cookie that has just been accepted is refused after %s", async (name) => {
  const { annotator } = await newStudy({});
  const sessionId = await startSession(annotator.id);
  const value = await encode({ token: { sub: sessionId }, secret: config.secret, maxAge: 600 });
  const request = { cookies: { get: () => ({ value }) } };
  expect(await actorOfRequest(request)).toMatchObject({ id: annotator.id });
  await ENDINGS[name](sessionId, annotator.id);
  expect(await actorOfRequest(request)).toBeUndefined();
});
