import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

test.each([
  ["192.0.2.1", "198.51.100.7", 0, "192.0.2.1"],
  ["192.0.2.1", "203.0.113.9, 198.51.100.7", 1, "198.51.100.7"],
  ["192.0.2.1", "203.0.113.9, 198.51.100.7, 192.0.2.2", 2, "198.51.100.7"],
  ["192.0.2.1", "198.51.100.7:4711", 2, "198.51.100.7"],
  ["192.0.2.1", "unknown", 1, "192.0.2.1"],
  ["::ffff:192.0.2.1", undefined, 1, "192.0.2.1"],
  ["192.0.2.1", "[2001:DB8:0:07::1]:4711", 1, "2001:db8:0:7::/64"],
  ["2001:db8::7:1:2:3:4", undefined, 0, "2001:db8:0:7::/64"],
])("from %s, forwarded for %s by %i proxies, the sender is %s", (peer, forwardedFor, proxies, address) => {
  expect(clientAddress(peer, forwardedFor, proxies)).toBe(address);
});
