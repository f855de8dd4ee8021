import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";
import { findNginx } from "../scripts/test-tools.mjs";
import { ROOT, type Server } from "./server";

async function freePorts(count: number): Promise<number[]> {
  const probes = Array.from({ length: count }, () => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(probes.map((probe) => once(probe, "listening")));
  const ports = probes.map((probe) => (probe.address() as net.AddressInfo).port);
  await Promise.all(probes.map((probe) => once(probe.close(), "close")));
  return ports;
}

/** nginx before this server, on the file that users are given. Only its addresses and its certificate are changed. */
export async function startNginx(server: Server) {
  const folder = fs.mkdtempSync(path.join(server.home, "nginx-"));
  const selfSigned =
    "req -x509 -nodes -newkey rsa:2048 -subj /CN=127.0.0.1 -days 1 -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", selfSigned.split(" "), { cwd: folder, stdio: "pipe" });
  const [plain, secure] = await freePorts(2);
  const site = fs
    .readFileSync(path.join(ROOT, "deploy", "nginx.conf"), "utf8")
    .replace("127.0.0.1:3000", new URL(server.url).host)
    .replace("listen 80", `listen 127.0.0.1:${plain}`)
    .replace("listen 443", `listen 127.0.0.1:${secure}`)
    .replaceAll("/etc/ssl/undertone", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const whole = `daemon off; master_process off; pid pid; events {} http { ${scratch.join(" ")}\n${site} }`;
  fs.writeFileSync(path.join(folder, "nginx.conf"), whole);

  const child = spawn(findNginx()!, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const plainUrl = `http://127.0.0.1:${plain}`;
  await expect(() => fetch(plainUrl, { redirect: "manual" })).toPass();
  return {
    plainUrl,
    url: `https://127.0.0.1:${secure}`,
    async stop() {
      if (child.kill()) await once(child, "exit");
    },
  };
}
