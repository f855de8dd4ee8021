import http from "node:http";
import { gunzipSync } from "node:zlib";

/** Talks to one server as a browser tab does: one kept connection, its cookies, and the same headers. */
export class Client {
  private readonly agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  private readonly cookies = new Map<string, string>();

  constructor(private readonly origin: string) {}

  /** Through `node:http`: what `fetch` costs would be added to both sides of each ratio, and shrink it. */
  request(method: string, path: string, body?: Buffer | object): Promise<Buffer> {
    const isJson = body !== undefined && !Buffer.isBuffer(body);
    const headers = {
      accept: "*/*",
      "accept-encoding": "gzip",
      cookie: [...this.cookies.values()].join("; "),
      ...(method !== "GET" && { origin: this.origin }),
      ...(isJson && { "content-type": "application/json" }),
    };
    return new Promise((resolve, reject) => {
      const request = http.request(this.origin + path, { method, headers, agent: this.agent }, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk));
        response.on("error", reject);
        response.on("end", () => {
          for (const line of response.headers["set-cookie"] ?? [])
            this.cookies.set(line.slice(0, line.indexOf("=")), line.replace(/;.*/, ""));
          const sent = Buffer.concat(chunks);
          const bytes = response.headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent;
          const { statusCode = 500 } = response;
          if (statusCode < 400) resolve(bytes);
          else reject(new Error(`${method} ${path} gave ${statusCode}: ${bytes.toString()}`));
        });
      });
      request.on("error", reject).end(isJson ? JSON.stringify(body) : body);
    });
  }

  async api<T>(method: string, path: string, body?: Buffer | object): Promise<T> {
    const text = (await this.request(method, `/api/v1${path}`, body)).toString();
    return (text === "" ? undefined : JSON.parse(text)) as T;
  }

  async signIn(email: string, password: string): Promise<void> {
    const { csrfToken } = JSON.parse((await this.request("GET", "/api/auth/csrf")).toString()) as {
      csrfToken: string;
    };
    await this.request("POST", "/api/auth/callback/credentials", {
      csrfToken,
      email,
      password,
      json: "true",
    });
  }

  close(): void {
    this.agent.destroy();
  }
}
