import { once } from "node:events";
import net from "node:net";

/** A way to the server that has its current `fault` whenever another `bytes` have been sent through it. Silence comes once. */
export async function poorLine(url: string, bytes: number) {
  const { hostname, port } = new URL(url);
  const sockets = new Set<net.Socket>();
  const state = { fault: undefined as "reset" | "silence" | undefined };
  let passed = 0;
  const line = net.createServer((near) => {
    const far = net.connect(Number(port), hostname);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => undefined));
    far.pipe(near);
    near.on("data", function pass(chunk) {
      far.write(chunk);
      passed += chunk.length;
      if (passed < bytes || !state.fault) return;
      passed = 0;
      near.off("data", pass).pause();
      // The server is told of neither, as when a cable is pulled.
      if (state.fault === "reset") near.resetAndDestroy();
      else state.fault = undefined;
    });
  });
  await once(line.listen(0, hostname), "listening");
  return {
    state,
    url: `http://${hostname}:${(line.address() as net.AddressInfo).port}`,
    close() {
      for (const socket of sockets) socket.destroy();
      line.close();
    },
  };
}
