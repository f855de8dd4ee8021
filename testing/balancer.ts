import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { onTestFinished } from "vitest";

/** Sends each request to the next of these servers, and like nginx leaves out one that has failed. */
export async function startBalancer(origins: string[]) {
  const alive = new Set(origins);
  const answered: { origin: string; path: string }[] = [];
  let turn = 0;
  const server = http.createServer((request, response) => {
    const origin = [...alive][turn++ % alive.size]!;
    const { method, headers, url: path = "/" } = request;
    const onward = http.request(origin, { path, method, headers }, (answer) => {
      answered.push({ origin, path });
      pipeline(answer, response.writeHead(answer.statusCode!, answer.headers)).catch(() => undefined);
    });
    request.pipe(onward).on("error", () => {
      if (alive.size > 1) alive.delete(origin);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, answered };
}
