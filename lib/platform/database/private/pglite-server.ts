import { once } from "node:events";
import net from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import pLimit from "p-limit";
import { messageOf } from "@/lib/platform/errors";

const SYNC = Buffer.from("S\0\0\0\x04", "latin1");
const ROLLBACK = Buffer.from("Q\0\0\0\x0dROLLBACK\0", "latin1");
const READY_AND_IDLE = Buffer.from("Z\0\0\0\x05I", "latin1");
const ENCRYPTION_REQUESTS = new Set([80877103, 80877104]);
const CANCEL_REQUEST = 80877102;

interface Message {
  /** The protocol's letter, or "startup" for the first message, which has none. */
  type: string;
  bytes: Buffer;
}

/** A client's whole messages, until it leaves. */
async function* messagesFrom(socket: net.Socket): AsyncGenerator<Message, undefined> {
  let started = false;
  let chunks: Buffer[] = [];
  let missing = 0;
  try {
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      missing -= chunk.length;
      if (missing > 0) continue;
      let rest = Buffer.concat(chunks);
      for (;;) {
        const lengthAt: number = started ? 1 : 0;
        const size = lengthAt + (rest.length < lengthAt + 4 ? 4 : Math.max(4, rest.readInt32BE(lengthAt)));
        missing = size - rest.length;
        if (missing > 0) break;
        const bytes = rest.subarray(0, size);
        rest = rest.subarray(size);
        const type: string = started ? bytes.toString("latin1", 0, 1) : "startup";
        const request = started ? 0 : bytes.readInt32BE(4);
        if (type === "X" || request === CANCEL_REQUEST) return;
        if (ENCRYPTION_REQUESTS.has(request)) {
          socket.write("N");
        } else {
          started = true;
          yield { type, bytes };
        }
      }
      chunks = [rest];
    }
  } catch {
    // A broken connection is one more way of leaving.
  }
}

/**
 * Lets many connections share PGlite's one session, each keeping it from its first message until the
 * database is idle again. The pglite-socket package takes turns by the message, so that one connection's
 * parameters can be bound to another's statement.
 */
export async function servePglite(
  pglite: PGlite,
  socketPath: string,
): Promise<{ failed: Promise<string>; close(): Promise<void> }> {
  const oneAtATime = pLimit(1);
  const conversations = new Map<net.Socket, Promise<void>>();
  let fail: (cause: string) => void;
  const failed = new Promise<string>((resolve) => (fail = resolve));

  async function execute(bytes: Buffer): Promise<Buffer> {
    const reply: Buffer[] = [];
    await pglite.execProtocolRawStream(bytes, { onRawData: (data) => reply.push(Buffer.from(data)) });
    return Buffer.concat(reply);
  }

  async function takeTurn(
    socket: net.Socket,
    first: Message,
    later: AsyncIterator<Message, undefined>,
  ): Promise<void> {
    for (let message: Message | undefined = first; message; message = (await later.next()).value) {
      const reply = await execute(message.bytes);
      if (reply.length > 0 && socket.writable) socket.write(reply);
      const endsRequest = ["startup", "Q", "S"].includes(message.type);
      if (endsRequest && reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE)) return;
    }
    await execute(SYNC);
    await execute(ROLLBACK);
  }

  async function converse(socket: net.Socket): Promise<void> {
    const messages = messagesFrom(socket);
    try {
      for await (const first of messages) await oneAtATime(() => takeTurn(socket, first, messages));
    } catch (error) {
      fail(`PGlite stopped: ${messageOf(error)}`);
    }
    socket.destroy();
    conversations.delete(socket);
  }

  const server = net.createServer((socket) => {
    socket.on("error", () => undefined);
    conversations.set(socket, converse(socket));
  });
  await once(server.listen(socketPath), "listening");
  return {
    failed,
    async close() {
      server.close();
      for (const socket of conversations.keys()) socket.destroy();
      await Promise.all(conversations.values());
    },
  };
}
