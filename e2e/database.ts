import fs from "node:fs";
import path from "node:path";
import { withConnection } from "../lib/platform/database/connection";
import type { Server } from "./server";

/** One project's records, read straight from the server's database. */
export class Records {
  constructor(
    private readonly server: Server,
    private readonly projectId: string,
  ) {}

  /** By field, for one clip. */
  async verdicts(clip = "a"): Promise<Record<string, unknown>> {
    const rows = await this.ofAssignments(
      `v.field, CASE WHEN v.value IS NULL THEN to_jsonb(v.kind) ELSE v.value END AS verdict`,
      `JOIN "Verdict" v ON v."assignmentId" = a.id AND i.key = $2`,
      clip,
    );
    return Object.fromEntries(rows.map(({ field, verdict }) => [field, verdict]));
  }

  /** Each logged edit's type and outcome, in order, without the reports of active time. */
  async log(): Promise<string[]> {
    const rows = await this.ofAssignments(
      `concat(e.change->>'type', ' ', e.outcome->>'status') AS entry`,
      `JOIN "Edit" e ON e."assignmentId" = a.id AND e.change->>'type' <> 'activity' ORDER BY e.sequence`,
    );
    return rows.map(({ entry }) => entry);
  }

  async assignments(): Promise<string[]> {
    const rows = await this.ofAssignments(
      `concat_ws(' ', i.key, a.kind, a.state) AS entry`,
      `ORDER BY i.key, a."createdAt"`,
    );
    return rows.map(({ entry }) => entry);
  }

  async submittedIds(): Promise<string[]> {
    return (await this.ofAssignments("a.id", "WHERE a.state = 'submitted'")).map(({ id }) => id);
  }

  async verified(): Promise<object[]> {
    const rows = await this.query(
      `SELECT r.values FROM "Resolution" r JOIN "Episode" e ON e.id = r."episodeId"
       WHERE e."projectId" = $1 ORDER BY e.key, r.number`,
    );
    return rows.map(({ values }) => values);
  }

  async activeMs(): Promise<number> {
    const [{ total }] = await this.ofAssignments(
      `coalesce(sum(n."activeMs"), 0)::int AS total`,
      `JOIN "Annotation" n ON n."assignmentId" = a.id`,
    );
    return total;
  }

  async letLeasesRunOut(): Promise<void> {
    await this.query(
      `UPDATE "Slot" SET "freeAt" = now() - interval '1 hour' WHERE "projectId" = $1 AND "freeAt" > now()`,
    );
  }

  async letAnnotatorsSignInsExpire(): Promise<void> {
    await this.query(
      `UPDATE "Session" SET "expiresAt" = now() - interval '1 hour'
       WHERE "userId" IN (SELECT "userId" FROM "Membership" WHERE "projectId" = $1 AND role = 'annotator')`,
    );
  }

  private ofAssignments(columns: string, rest: string, ...values: string[]) {
    const from = `"Assignment" a JOIN "Item" i ON i.id = a."itemId" AND i."projectId" = $1`;
    return this.query(`SELECT ${columns} FROM ${from} ${rest}`, ...values);
  }

  /** The address is read each time, since a restart changes it. */
  private async query(sql: string, ...values: string[]) {
    const { url } = JSON.parse(fs.readFileSync(path.join(this.server.data, "run", "address.json"), "utf8"));
    return (await withConnection(url, (client) => client.query(sql, [this.projectId, ...values]))).rows;
  }
}
