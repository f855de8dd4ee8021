import { once } from "node:events";
import http from "node:http";
import { db } from "@/lib/platform/database/client";
import { ExpectedError, messageOf } from "@/lib/platform/errors";

/** For a container's health check: 200 while this process reaches the database. Returns what stops it. */
export async function serveHealth(port: number): Promise<() => void> {
  const server = http.createServer((_request, response) => {
    db().$queryRaw`SELECT 1`.then(
      () => response.writeHead(200).end("ok\n"),
      () => response.writeHead(503).end("The database is not answering.\n"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new ExpectedError("unavailable", `--health-port ${port} cannot be used: ${messageOf(error)}`);
  });
  return () => server.close().closeAllConnections();
}
