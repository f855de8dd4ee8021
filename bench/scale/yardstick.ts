import { fork } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Client } from "./client";

const BODY = Buffer.alloc(200, "x");

export interface Yardstick {
  /** One request, by the first of its clients. */
  save: () => Promise<unknown>;
  savers: (() => Promise<unknown>)[];
  stop: () => void;
}

/** `folder` is on the database's disk. */
export async function startYardstick(folder: string, clientCount: number): Promise<Yardstick> {
  const script = path.join(import.meta.dirname, "yardstick-server.mjs");
  const child = fork(script, [path.join(folder, "yardstick.log")], { execArgv: [] });
  const [{ port }] = (await once(child, "message")) as [AddressInfo];
  const connect = (): (() => Promise<unknown>) => {
    const client = new Client(`http://127.0.0.1:${port}`);
    return () => client.request("POST", "/", BODY);
  };
  const save = connect();
  return {
    save,
    savers: [save, ...Array.from({ length: clientCount - 1 }, connect)],
    stop: () => child.disconnect(),
  };
}
