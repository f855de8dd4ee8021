import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { setS3 } from "@/testing/bucket";
import { mediaStore } from "./current";
import { addressOf } from "./s3-client";
import { s3Settings } from "./s3-settings";

const WHOLE = {
  BUCKET: "clips",
  ENDPOINT: "http://localhost:1",
  ACCESS_KEY_ID: "id",
  SECRET_ACCESS_KEY: "hush",
};

afterEach(() => void vi.unstubAllEnvs());

test("empty variables are unset ones", () => {
  setS3({ BUCKET: "", ENDPOINT: " " });
  expect(s3Settings()).toBeUndefined();
});

test.each(Object.keys(WHOLE))("without %s there is no store, whatever AWS's own variables say", (name) => {
  for (const variable of ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]) vi.stubEnv(variable, "theirs");
  vi.stubEnv("AWS_ENDPOINT_URL", "http://localhost:1");
  setS3({ ...WHOLE, [name]: undefined });
  expect(s3Settings).toThrow(`UNDERTONE_S3_${name} is not set`);
});

test.each([
  { ENDPOINT: "localhost:9000" },
  { ENDPOINT: "http://localhost/clips" },
  { ENDPOINT: "http://id:hush@localhost" },
  { ENDPOINT: "http://localhost:port" },
  { BUCKET: "s3://clips" },
  { PREFIX: "lab/../other" },
  { REGION: "EU (Frankfurt)" },
  { SECRET_ACCESS_KEY: "hush hush" },
  { PATH_STYLE: "perhaps" },
  { PATH_STYLE: "false", ENDPOINT: "http://127.0.0.1:1" },
])("%j is refused by its name, without its value", (wrong) => {
  setS3({ ...WHOLE, ...wrong });
  expect(s3Settings).toThrow(new RegExp(`^UNDERTONE_S3_${Object.keys(wrong)[0]} (?!.*hush)`));
});

test.each([
  [{}, "http://localhost:1/clips/ab/c%2Bd"],
  [{ PREFIX: "/lab/one/" }, "http://localhost:1/clips/lab/one/ab/c%2Bd"],
  [{ PATH_STYLE: "False", PREFIX: "lab" }, "http://clips.localhost:1/lab/ab/c%2Bd"],
])("with %j a file is at %s", (settings, address) => {
  setS3({ ...WHOLE, ...settings });
  expect(addressOf(s3Settings()!, { key: "ab/c+d" }).href).toBe(address);
});

test.each([
  [200, "<html>Welcome</html>", "not an S3 store"],
  [404, "Not found", "not an S3 store"],
  [301, "<Error><Code>PermanentRedirect</Code></Error>", "another region"],
])("a server that answers %i %s is asked once, and told apart", async (status, body, cause) => {
  let requests = 0;
  const server = http.createServer((_, response) => {
    requests++;
    response.writeHead(status, { location: "/moved", connection: "close" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  setS3({ ...WHOLE, ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
  await expect(mediaStore().find("ab/c")).rejects.toThrow(cause);
  expect(requests).toBe(1);
});
