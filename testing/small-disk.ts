import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, type TestContext } from "vitest";

/** A real file system of this size, until the test ends. The test is skipped where it may not mount one. */
export function smallDisk({ skip }: Pick<TestContext, "skip">, megabytes: number) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-disk-"));
  const isMounted =
    spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", folder]).status === 0;
  onTestFinished(() => {
    if (isMounted) spawnSync("umount", ["--lazy", folder]);
    fs.rmdirSync(folder);
  });
  skip(!isMounted, "mounting a small disk takes root on Linux");

  const ballast = path.join(folder, "ballast");
  return {
    folder,
    /** Takes all its room but this. */
    fill(leftBytes = 0) {
      const { bavail, bsize } = fs.statfsSync(folder);
      fs.appendFileSync(ballast, Buffer.alloc(Math.max(0, bavail * bsize - leftBytes)));
    },
    free: () => fs.rmSync(ballast),
  };
}
