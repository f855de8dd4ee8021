import { expect, onTestFinished, test, vi } from "vitest";
import { childRunning } from "@/testing/processes";
import { newStudy, verifyNext } from "@/testing/study";
import { getStatistics } from "../statistics/statistics";
import { askReporter } from "./ask-reporter";

function killReporter(): void {
  process.kill(childRunning(process.pid, "reporter.js")!, "SIGKILL");
}

test("another process gives each asker their report or refusal, and its death fails only what it had in hand", async () => {
  const { projectId, lead, annotator } = await newStudy();
  await verifyNext(annotator, projectId);
  vi.stubEnv("NODE_ENV", "production");
  onTestFinished(() => void vi.unstubAllEnvs());

  const lost = askReporter("getStatistics", lead, projectId);
  await vi.waitFor(killReporter, { interval: 1 });
  await expect(lost).rejects.toMatchObject({ status: 503, message: expect.stringContaining("cut short") });

  const answers = Promise.allSettled(
    [lead, annotator].map((who) => askReporter("getStatistics", who, projectId)),
  );
  onTestFinished(killReporter);
  expect(await answers).toEqual([
    { status: "fulfilled", value: { ...(await getStatistics(lead, projectId)), chains: 1 } },
    { status: "rejected", reason: expect.objectContaining({ name: "ExpectedError", code: "forbidden" }) },
  ]);
});
