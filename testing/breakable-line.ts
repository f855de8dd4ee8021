import { once } from "node:events";
import net from "node:net";
import { onTestFinished } from "vitest";

/** A way to the test's database that can be cut, or frozen so that it stays open and carries nothing, and mended. */
export async function breakableLine() {
  const url = new URL(process.env.DATABASE_URL!);
  const [host, port] = [url.hostname, Number(url.port)];
  const sockets = new Set<net.Socket>();
  let state: "whole" | "cut" | "frozen" = "whole";
  const server = net.createServer((near) => {
    sockets.add(near.on("error", () => undefined));
    if (state === "cut") near.destroy();
    if (state !== "whole") return;
    const far = net.connect(port, host);
    sockets.add(far.on("error", () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as net.AddressInfo).port}`;
  function cut() {
    state = "cut";
    for (const socket of sockets) socket.destroy();
  }
  function freeze() {
    state = "frozen";
    for (const socket of sockets) socket.unpipe();
  }
  onTestFinished(() => {
    cut();
    server.close();
  });
  return { url: url.href, cut, freeze, mend: () => (state = "whole") };
}
