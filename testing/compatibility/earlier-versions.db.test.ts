import path from "node:path";
import { describe, expect, test } from "vitest";
import { checkBackup } from "@/lib/pipeline/backup/check";
import { db } from "@/lib/platform/database/client";
import { messageOf } from "@/lib/platform/errors";
import { decryptKey } from "@/lib/platform/models/keys";
import { findAccount, isPasswordOf } from "@/lib/team/accounts";
import { version as current } from "@/package.json";
import { hostedDatabase, moveTo, restoreHere } from "../backups";
import { apiBreaks, apiSurface } from "./api-surface";
import { cliBreaks, cliSurface } from "./cli-surface";
import { FIXTURES, fixtureVersions, readFixture } from "./fixtures";
import { ADMIN, exportHashes, MODEL_KEY } from "./work";

function advice(version: string): string {
  const mend = `People who have ${version} depend on this: mend the program, and leave the fixture alone.`;
  return version === current
    ? `If ${version} is not released yet, run \`npm run fixtures\`. Else: ${mend}`
    : mend;
}

test("this version has fixtures", () => {
  expect(fixtureVersions(), "Run `npm run fixtures`").toContain(current);
});

describe.each(fixtureVersions())("of %s", (version) => {
  test("the backup is restored, with the same exports and releases, password and model key", async () => {
    const file = path.join(FIXTURES, version, "backup.tar");
    const { secret } = await checkBackup(file).catch((error: unknown) => {
      if (!/whose migration \w+ differs/.test(messageOf(error))) throw error;
      throw new Error(
        `The fixture of ${version} is stale: a migration was rewritten after it. ${advice(version)}`,
      );
    });
    await moveTo(await hostedDatabase(), secret);
    expect(await restoreHere(file)).toMatchObject({ missing: [] });
    expect(await exportHashes(), advice(version)).toMatchObject(readFixture(version, "exports"));
    expect(await isPasswordOf(await findAccount(ADMIN.email), ADMIN.password)).toBe(true);
    expect(decryptKey((await db().model.findFirstOrThrow()).encryptedKey!)).toBe(MODEL_KEY);
  });

  test("every command, argument and flag is still offered", async () => {
    expect([...cliBreaks(readFixture(version, "cli"), await cliSurface())], advice(version)).toEqual([]);
  });

  test("every route still takes what it took", async () => {
    expect([...apiBreaks(readFixture(version, "openapi"), await apiSurface())], advice(version)).toEqual([]);
  });
});
