// `npm run fixtures`. It runs in Vitest, for the test database and for the list of routes, which needs a bundler.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { backUp } from "@/lib/pipeline/backup/back-up";
import { config } from "@/lib/platform/config";
import { version } from "@/package.json";
import { scratchFolder } from "../make-video";
import { apiSurface } from "./api-surface";
import { cliSurface } from "./cli-surface";
import { FIXTURES } from "./fixtures";
import { exportHashes, makeWork } from "./work";

const scratch = scratchFolder();

test(`writes the fixtures of ${version}`, async () => {
  process.env.UNDERTONE_SECRET = "the fixture's secret, which guards nothing";
  fs.writeFileSync(path.join(config.dataFolder, "secret"), config.secret);
  await makeWork(scratch);
  const described = { exports: await exportHashes(), cli: await cliSurface(), openapi: await apiSurface() };

  const folder = path.join(FIXTURES, version);
  fs.mkdirSync(folder, { recursive: true });
  expect(await backUp(path.join(folder, "backup.tar"), { replaces: true })).toMatchObject({
    hasSecret: true,
    lost: [],
  });
  for (const [name, value] of Object.entries(described)) {
    fs.writeFileSync(path.join(folder, `${name}.json`), `${JSON.stringify(value, null, 1)}\n`);
  }
});
