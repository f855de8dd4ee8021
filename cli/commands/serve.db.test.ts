import { beforeEach, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { isFresh } from "@/scripts/freshness.mjs";
import { addressOf, eventually, isRunning, launch, newDataFolder, postmasterOf } from "@/testing/launch";
import { childrenOf, childRunning } from "@/testing/processes";

beforeEach(({ skip }) =>
  skip(!isFresh(config.programFolder, "site"), "the site is not built: npm run build"),
);

async function serve(data: string) {
  const server = launch("serve", "--data", data, "--port", "0");
  await server.says("/join/");
  const origin = /running at (\S+)/.exec(server.output.stdout)![1]!;
  const health = async () => (await fetch(`${origin}/api/health`)).status;
  return { ...server, origin, port: new URL(origin).port, health };
}

test.each(["SIGINT", "SIGHUP", "SIGKILL"] as const)(
  "%s leaves nothing running, and the port free",
  async (signal) => {
    const data = newDataFolder();
    const server = await serve(data);
    expect(server.output.stdout).toContain(`${server.origin}/join/`);
    expect(await server.health()).toBe(200);
    const started = [...childrenOf(server.pid), addressOf(data).pid, postmasterOf(data)];
    expect(await server.stop(signal)).toBe(signal === "SIGKILL" ? null : 0);
    await eventually(() => expect(started.filter(isRunning)).toEqual([]));
    await expect(server.health()).rejects.toThrow("fetch failed");
  },
);

test("a server keeps its port: a second gets one plain line, and a part that dies is started again", async () => {
  const data = newDataFolder();
  const server = await serve(data);
  const second = launch("serve", "--data", data, "--port", server.port);
  expect(await second.exitCode).toBe(1);
  expect(second.output.stderr).toMatch(
    new RegExp(`^undertone: Port ${server.port} is in use.*--port\\.\\n$`),
  );
  expect(await server.health()).toBe(200);

  for (const [script, name] of [
    ["web.js", "The web server"],
    ["main.js worker", "The worker"],
  ] as const) {
    process.kill(childRunning(server.pid, script)!, "SIGKILL");
    await server.says(`${name} ended (SIGKILL)`);
    await eventually(async () => expect(await server.health()).toBe(200));
  }
  const web = childRunning(server.pid, "web.js");
  process.kill(postmasterOf(data), "SIGKILL");
  await server.says("Postgres stopped");
  await server.says("The database is back");
  expect([await server.health(), childRunning(server.pid, "web.js")]).toEqual([200, web]);
});
