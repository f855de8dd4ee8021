import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net, { type AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestProject } from "vitest/node";
import { messageOf } from "@/lib/platform/errors";
import { S3Store } from "@/lib/platform/media/store/s3";
import { S3Client } from "@/lib/platform/media/store/s3-client";
import type { S3Settings } from "@/lib/platform/media/store/s3-settings";
import { tryStore } from "@/lib/platform/media/store/try-store";
import { findSeaweed } from "@/scripts/seaweed.mjs";

export interface Seaweed {
  endpoint: string;
  bucket: string;
  credentials: S3Settings["credentials"];
  /** Of a key that may list and read, and no more. */
  readOnly: S3Settings["credentials"];
}

declare module "vitest" {
  interface ProvidedContext {
    /** Missing where SeaweedFS is not installed. */
    seaweed?: Seaweed;
  }
}

const PARTS = ["master", "volume", "filer", "s3"];
const PORT_FLAGS = PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
const READY_WITHIN_MS = 90_000;

async function freePorts(names: string[]): Promise<Record<string, number>> {
  const servers = names.map(() => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server, at) => [names[at], (server.address() as AddressInfo).port]);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return Object.fromEntries(ports);
}

function newKey(): S3Settings["credentials"] {
  return {
    accessKeyId: randomBytes(10).toString("hex"),
    secretAccessKey: randomBytes(30).toString("base64"),
  };
}

function identity(name: string, key: S3Settings["credentials"], actions: string[]): object {
  return { name, actions, credentials: [{ accessKey: key.accessKeyId, secretKey: key.secretAccessKey }] };
}

async function makeBucket({ endpoint, bucket, credentials }: Seaweed): Promise<void> {
  const settings = {
    endpoint: new URL(endpoint),
    bucket,
    credentials,
    prefix: "",
    region: "us-east-1",
    isPathStyle: true,
  };
  await new S3Client(settings).send({
    method: "PUT",
    expecting: ["BucketAlreadyOwnedByYou", "BucketAlreadyExists"],
  });
  await tryStore(new S3Store(settings));
}

/** One S3 server for the whole run: on loopback alone, with keys of its own and without telemetry. */
export default async function setup(project: TestProject): Promise<(() => Promise<void>) | undefined> {
  const weed = findSeaweed();
  if (!weed) return undefined;
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-seaweed-"));
  const ports = await freePorts(PORT_FLAGS);
  const seaweed = {
    endpoint: `http://127.0.0.1:${ports["s3.port"]}`,
    bucket: "clips",
    credentials: newKey(),
    readOnly: newKey(),
  };
  const identities = [
    identity("owner", seaweed.credentials, ["Admin", "Read", "Write", "List"]),
    identity("reader", seaweed.readOnly, ["Read", "List"]),
  ];
  fs.writeFileSync(path.join(home, "s3.json"), JSON.stringify({ identities }));
  const flags = {
    ...ports,
    dir: home,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 256,
    "volume.max": 32,
    "volume.minFreeSpace": "100MiB",
    "filer.localSocket": path.join(home, "filer.sock"),
    s3: true,
    "s3.config": path.join(home, "s3.json"),
    "s3.localSocket": path.join(home, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  const logFile = path.join(home, "weed.log");
  const log = fs.openSync(logFile, "w");
  const args = [
    "-logtostderr",
    "server",
    ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`),
  ];
  // Its own home and no inherited variables, so that it picks up nobody's settings or keys.
  const server = spawn(weed, args, {
    cwd: home,
    // One volume is room enough, where it would make seven.
    env: { HOME: home, NODE_ENV: "test", WEED_MASTER_VOLUME_GROWTH_COPY_1: "1" },
    stdio: ["ignore", log, log],
  });
  const ended = once(server, "exit");
  fs.closeSync(log);

  async function teardown(): Promise<void> {
    server.kill("SIGKILL");
    await ended;
    fs.rmSync(home, { recursive: true, force: true });
    // No flag moves these.
    for (const part of PARTS)
      fs.rmSync(`/tmp/seaweedfs-${part}-grpc-${ports[`${part}.port.grpc`]}.sock`, { force: true });
  }

  for (const deadline = Date.now() + READY_WITHIN_MS; ; await sleep(100)) {
    const fault = await makeBucket(seaweed).catch(messageOf);
    if (!fault) break;
    if (server.exitCode === null && Date.now() < deadline) continue;
    const said = fs.readFileSync(logFile, "utf8").slice(-3000);
    await teardown();
    throw new Error(`SeaweedFS did not start: ${fault}\n${said}`);
  }
  project.provide("seaweed", seaweed);
  return teardown;
}
