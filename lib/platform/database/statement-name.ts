import { createHash } from "node:crypto";
import { config } from "../config";

/** Begins a statement that Postgres is to keep. */
export const PREPARED = "/* prepared */";

const names = new Map<string, string>();

/**
 * Empty for a statement that is not kept. None is on PGlite, whose connections share one session. A name follows from
 * the text, because several copies of this module use one pool.
 */
export function statementName(sql: string): string {
  if (!sql.startsWith(PREPARED) || config.onPglite) return "";
  const name = names.get(sql) ?? createHash("sha256").update(sql).digest("base64url");
  names.set(sql, name);
  return name;
}
