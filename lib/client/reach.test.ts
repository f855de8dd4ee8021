import { expect, test } from "vitest";
import { reachOf } from "./reach";

test.each([
  ["http://127.0.0.1:3000", "this machine"],
  ["https://localhost", "this machine"],
  ["http://[::1]:3000", "this machine"],
  ["http://0.0.0.0:3000", "this machine"],
  ["http://192.168.1.20:3000", "unencrypted"],
  ["https://localhost.example.org", "encrypted"],
])("%s is %s", (origin, reach) => {
  expect(reachOf(origin)).toBe(reach);
});
