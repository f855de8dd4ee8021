import type { BrowserContext } from "@playwright/test";

export interface Exchange {
  url: string;
  /** The address, the response's headers and its body, whose bytes are read as Latin-1. */
  text: string;
}

/** Keeps every response that these pages get. They pass through here, since a browser keeps no video's body. */
export async function recordResponses(context: BrowserContext) {
  const line = { exchanges: [] as Exchange[], isDown: false };
  await context.route("**/*", async (route) => {
    const response = line.isDown ? undefined : await route.fetch({ maxRedirects: 0 }).catch(() => undefined);
    const body = await response?.body().catch(() => undefined);
    // A page that is left or closed drops its requests.
    if (!response || !body) return route.abort().catch(() => undefined);
    const url = decodeURIComponent(route.request().url());
    line.exchanges.push({
      url,
      text: [url, JSON.stringify(response.headersArray()), body.toString("latin1")].join("\n"),
    });
    await route.fulfill({ response, body }).catch(() => undefined);
  });
  return line;
}
