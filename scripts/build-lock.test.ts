import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

test("builders take turns, and a dead one's claim holds nobody up", async () => {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-lock-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  fs.mkdirSync(path.join(home, "lock"));
  fs.writeFileSync(path.join(home, "lock", String(spawnSync("true").pid)), "");
  const builder = `
    import fs from "node:fs";
    import { withBuildLock } from ${JSON.stringify(new URL("build-lock.mjs", import.meta.url).href)};
    await withBuildLock("lock", () => {}, async () => {
      fs.appendFileSync("turns", "(");
      await new Promise((resolve) => setTimeout(resolve, 200));
      fs.appendFileSync("turns", ")");
    });`;
  const build = () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", builder], { cwd: home });
  await Promise.all([build(), build(), build(), build()]);
  expect(fs.readFileSync(path.join(home, "turns"), "utf8")).toBe("()()()()");
});
