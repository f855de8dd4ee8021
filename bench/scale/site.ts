import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { Server } from "@/e2e/server";
import { hashPassword } from "@/lib/team/accounts";
import { Client } from "./client";
import { copyBlock } from "./copy-block";
import { ANNOTATORS, WORKED_CLIPS_IN_BLOCK, workFirstBlock } from "./first-block";

const PASSWORD = "a benchmark's password";

/** A production server with one project, and its team signed in. */
export interface Site {
  server: Server;
  database: pg.Client;
  projectId: string;
  lead: Client;
  annotators: Client[];
}

/** Takes what has to be undone at the end, as soon as there is any. */
export type OnEnd = (undo: () => unknown) => void;

async function connect(server: Server, onEnd: OnEnd): Promise<pg.Client> {
  const address = fs.readFileSync(path.join(server.data, "run", "address.json"), "utf8");
  const database = new pg.Client((JSON.parse(address) as { url: string }).url);
  await database.connect();
  onEnd(() => database.end());
  for (const setting of ["fsync", "synchronous_commit"]) {
    const { rowCount } = await database.query("SELECT WHERE current_setting($1) = 'on'", [setting]);
    if (!rowCount) throw new Error(`Postgres's ${setting} is not on.`);
  }
  return database;
}

/** `size` counts the clips that have been worked on. It is rounded up to whole blocks. */
export async function buildSite(size: number, onEnd: OnEnd): Promise<Site> {
  const server = new Server("postgres");
  onEnd(() => server.remove());
  await server.start();
  const database = await connect(server, onEnd);
  const passwordHash = await hashPassword(PASSWORD);

  async function signedIn(name: string, isAdmin: boolean): Promise<Client> {
    const email = `${name}@example.org`;
    await database.query(
      `INSERT INTO "User" (id, email, name, "passwordHash", "isAdmin") VALUES ($1, $2, $3, $4, $5)`,
      [randomUUID(), email, name, passwordHash, isAdmin],
    );
    const client = new Client(server.url);
    onEnd(() => client.close());
    await client.signIn(email, PASSWORD);
    return client;
  }

  const lead = await signedIn("lead", true);
  const annotators: Client[] = [];
  for (let n = 1; n <= ANNOTATORS; n++) annotators.push(await signedIn(`annotator-${n}`, false));
  const { id: projectId } = await lead.api<{ id: string }>("POST", "/projects", { name: "Scale" });
  await database.query(
    `INSERT INTO "Membership" ("projectId", "userId", role) SELECT $1, id, 'annotator' FROM "User" WHERE NOT "isAdmin"`,
    [projectId],
  );
  await workFirstBlock(lead, annotators, projectId);
  await copyBlock(database, Math.ceil(size / WORKED_CLIPS_IN_BLOCK) - 1);
  return { server, database, projectId, lead, annotators };
}

export async function countRows({ database }: Site): Promise<Record<string, number>> {
  const { rows } = await database.query<Record<string, number>>(`
    SELECT (SELECT count(*) FROM "Item" WHERE "begunAt" IS NOT NULL)::int AS clips,
      (SELECT count(*) FROM "Item" WHERE "begunAt" IS NULL)::int AS queued_clips,
      (SELECT count(DISTINCT "episodeId") FROM "Annotation")::int AS chains,
      (SELECT count(*) FROM "QaPair")::int AS pairs,
      (SELECT count(*) FROM "Submission")::int AS submissions,
      (SELECT count(*) FROM "Review" WHERE "isOpen")::int AS open_reviews,
      (SELECT count(*) FROM "Edit")::int AS edits`);
  return rows[0] ?? {};
}

/** The most memory that the web process has held since it started. Only Linux keeps that figure. */
export function peakMegabytes({ server: { pid } }: Site): number | null {
  if (process.platform !== "linux") return null;
  const read = (file: string): string => fs.readFileSync(`/proc/${file}`, "utf8");
  const children = read(`${pid}/task/${pid}/children`).trim().split(" ");
  const web = children.find((child) => /web\.js|next-server/.test(read(`${child}/cmdline`)));
  if (!web) throw new Error("The web process was not found.");
  return (Number(/VmHWM:\s+(\d+)/.exec(read(`${web}/status`))?.[1]) * 1024) / 1e6;
}
