import fs from "node:fs";
import path from "node:path";

/** A folder for each version, which `npm run fixtures` wrote while that version was the current one. */
export const FIXTURES = path.join(import.meta.dirname, "fixtures");

export function fixtureVersions(): string[] {
  return fs.readdirSync(FIXTURES).filter((name) => /^\d/.test(name));
}

export function readFixture(version: string, name: "cli" | "openapi" | "exports") {
  return JSON.parse(fs.readFileSync(path.join(FIXTURES, version, `${name}.json`), "utf8"));
}
