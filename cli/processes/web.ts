// The process that serves the site, started by `undertone serve` with HOST and PORT as its arguments.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";
import next from "next";
import { config } from "@/lib/platform/config";
import { codeOf, messageOf } from "@/lib/platform/errors";
import { inFrontOf } from "@/lib/platform/http/front";
import { takeShortcut } from "@/lib/platform/http/shortcuts";
import { log } from "@/lib/platform/log";
import { stopRequest } from "../stop-request";

export type WebMessage = { port: number } | { failure: string };

const SILENT_CONNECTION_MS = 15 * 60 * 1000;
const FINISH_REQUESTS_MS = 2_000;

const hostname = String(process.argv[2]);
const wantedPort = Number(process.argv[3]);

function explain(error: unknown): string {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return `Port ${wantedPort} is in use. Stop the program that has it, or choose another with --port.`;
    case "EACCES":
      return `You have no permission to listen on port ${wantedPort}. Choose another with --port.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `${hostname} is not an address of this machine. Choose another with --host.`;
    default:
      return `The web server did not start: ${messageOf(error)}`;
  }
}

/** Not `next start`, which ends any request after five minutes, and with it a long upload. */
const server = http.createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 });
server.setTimeout(SILENT_CONNECTION_MS);

/** Next and next-auth report through the console, where a line would have no request id and keep its secrets. */
function logConsole(): void {
  for (const level of ["warn", "error"] as const) {
    console[level] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      log[level](
        { err },
        format(...parts.filter((part) => typeof part !== "object"), err?.name ?? "").trim(),
      );
    };
  }
}

async function start(): Promise<number> {
  // Read now, so that a wrong setting stops the start and not every request.
  const { proxies, requestsAMinute } = config;
  await once(server.listen(wantedPort, hostname), "listening");
  const { port } = server.address() as AddressInfo;
  const dev = process.env.NODE_ENV === "development";
  if (!dev) logConsole();
  log.info({ port, proxies, requestsAMinute }, "The web server is listening");
  const site = next({ dev, dir: config.programFolder, hostname, port, httpServer: server });
  const prepared = site.prepare().then(() => site.getRequestHandler());
  async function answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    // In development, only a request that reaches Next makes it load a changed route.
    const taken = dev ? undefined : takeShortcut(request, response);
    await (taken ?? (await prepared)(request, response));
  }
  server.on("request", inFrontOf(answer, { isDev: dev, proxies }));
  await prepared;
  return port;
}

void stopRequest().then(async () => {
  await Promise.race([new Promise((resolve) => server.close(resolve)), sleep(FINISH_REQUESTS_MS)]);
  process.exit();
});

const message: WebMessage = await start().then(
  (port) => ({ port }),
  (error: unknown) => ({ failure: explain(error) }),
);
process.send?.(message, () => {
  if ("failure" in message) process.exit(1);
});
