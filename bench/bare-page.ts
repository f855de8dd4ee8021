import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import parseRange from "range-parser";

export interface BareSite {
  /** A page with nothing but the named video. Each address is new, so that nothing comes from a cache. */
  pageOf(name: string): string;
  close(): void;
}

/** The yardstick: it serves from memory, with no sign-in and no database. */
export async function startBareSite(videos: ReadonlyMap<string, Buffer>): Promise<BareSite> {
  const server = createServer(({ url = "", headers }, response) => {
    const [, kind, name = "", visit = ""] = url.split("/");
    const video = videos.get(name);
    if (kind === "page") {
      response.writeHead(200, { "content-type": "text/html" });
      response.end(`<!doctype html><video preload="auto" width="590" src="/video/${name}/${visit}"></video>`);
    } else if (video) {
      const ranges = parseRange(video.length, headers.range ?? "bytes=0-");
      const { start = 0, end = video.length - 1 } =
        (typeof ranges === "number" ? undefined : ranges[0]) ?? {};
      response.writeHead(206, {
        "content-type": "video/mp4",
        "content-range": `bytes ${start}-${end}/${video.length}`,
      });
      response.end(video.subarray(start, end + 1));
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  let visits = 0;
  return {
    pageOf: (name) => `http://127.0.0.1:${port}/page/${name}/${visits++}`,
    close: () => server.close().closeAllConnections(),
  };
}
