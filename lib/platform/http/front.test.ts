import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ADDRESS_HEADER } from "./client-address";
import { inFrontOf } from "./front";
import { countRequest, OPEN_REQUESTS_A_MINUTE } from "./rate-limit";

/** Before a site that answers with the address that it is told. */
async function served(proxies: number) {
  const server = createServer(
    inFrontOf(async ({ headers }, response) => void response.end(headers[ADDRESS_HEADER]), {
      isDev: false,
      proxies,
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return (path: string, forwardedFor: string) =>
    fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, {
      headers: { "x-forwarded-for": forwardedFor, [ADDRESS_HEADER]: "203.0.113.9" },
    });
}

test("without a proxy, no header changes the sender's address", async () => {
  const get = await served(0);
  expect(await (await get("/", "192.0.2.1")).text()).toBe("127.0.0.1");
});

test("the pages of links are limited by address", async () => {
  const get = await served(1);
  for (let n = 1; n < OPEN_REQUESTS_A_MINUTE; n++) await countRequest("address", "192.0.2.1");
  expect(await (await get("/join/a", "192.0.2.1")).text()).toBe("192.0.2.1");
  for (const path of ["/join/a", "/reset/a", "/study/a"]) {
    const { status, headers } = await get(path, "192.0.2.1");
    expect([status, Number(headers.get("retry-after")) > 0]).toEqual([429, true]);
  }
  expect((await get("/projects", "192.0.2.1")).status).toBe(200);
  expect((await get("/join/a", "192.0.2.2")).status).toBe(200);
});
