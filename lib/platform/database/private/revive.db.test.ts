import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { withDataFolder } from "@/cli/data-folder";
import { asExpectedError } from "@/lib/platform/faults";
import { prepare } from "@/scripts/prepare.mjs";
import { eventually, launch, nameNoDatabase, postmasterOf } from "@/testing/launch";
import { smallDisk } from "@/testing/small-disk";
import { db } from "../client";

beforeAll(() => prepare("cli"));

function addUser(name: string) {
  // Postgres keeps a value whole that it cannot compress.
  const passwordHash = crypto.getRandomValues(Buffer.alloc(60_000)).toString("base64");
  return db().user.create({ data: { name, email: name, passwordHash } });
}

test("Postgres on a full disk says so, loses nothing, and comes back at its address once there is room", async (context) => {
  const disk = smallDisk(context, 128);
  const data = path.join(disk.folder, "data");
  nameNoDatabase("postgres");

  await withDataFolder({ data }, async ({ onNote }) => {
    const notes: string[] = [];
    onNote?.((note) => notes.push(note));
    const acknowledged: string[] = [];
    const addMore = async () => acknowledged.push((await addUser(`${acknowledged.length}`)).name);
    const failureOf = (work: Promise<unknown>) =>
      work.catch((error: unknown) => asExpectedError(error) ?? error);

    await addMore();
    disk.fill(200_000);
    const untilRefused = async () => {
      for (;;) await addMore();
    };
    expect(await failureOf(untilRefused())).toMatchObject({ code: "disk_full" });
    expect(await db().user.count()).toBe(acknowledged.length);

    // It now has to recover from its log, with no room to do it in.
    disk.fill();
    fs.linkSync(path.join(data, "postgres", "postmaster.pid"), path.join(disk.folder, "keeps-its-block"));
    process.kill(postmasterOf(data), "SIGKILL");
    await eventually(() => expect(notes.at(-1)).toMatch(/The database is down.* is full/));
    expect(await failureOf(db().user.count())).toMatchObject({ code: "disk_full" });
    nameNoDatabase();
    const command = launch("status", "--project", "any", "--data", data);
    expect([await command.exitCode, command.output.stderr]).toEqual([
      1,
      expect.stringMatching(/^undertone: .* is full.*\n$/),
    ]);

    disk.free();
    await eventually(() => expect(notes.at(-1)).toBe("The database is back."));
    await addMore();
    const users = await db().user.findMany({ select: { name: true }, orderBy: { id: "asc" } });
    expect(users.map(({ name }) => name)).toEqual(acknowledged);
  });
});
