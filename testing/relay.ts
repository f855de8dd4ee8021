import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Passes connections on to a server on loopback, as a network does that can fail. */
export async function startRelay(target: string) {
  const sockets = new Set<net.Socket>();
  const relay = {
    origin: "",
    isDown: false,
    /** Each connection is cut once the server has sent so many bytes on it. */
    cutsAfterBytes: Infinity,
    connections: 0,
    refused: 0,
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  const server = net.createServer((near) => {
    if (relay.isDown) {
      relay.refused++;
      return void near.destroy();
    }
    relay.connections++;
    const far = net.connect(Number(new URL(target).port), "127.0.0.1");
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.on("error", () => undefined).on("close", () => other.destroy()));
      socket.pipe(other);
    }
    far.on("data", () => far.bytesRead > relay.cutsAfterBytes && far.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  relay.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
