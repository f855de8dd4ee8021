import { isIP, isIPv6 } from "node:net";

/** The front of the web process sets it on every request, whatever the sender put there. */
export const ADDRESS_HEADER = "x-undertone-address";

/** One subscriber holds a whole /64 of IPv6. */
function subscriberOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/i, "");
  if (!isIPv6(plain)) return plain;
  const [before = [], after = []] = plain.split("::").map((side) => side.split(":").filter(Boolean));
  const groups = [...before, ...Array<string>(8 - before.length - after.length).fill("0"), ...after];
  const network = groups.slice(0, 4).map((group) => Number.parseInt(group, 16).toString(16));
  return `${network.join(":")}::/64`;
}

/**
 * Each proxy adds to X-Forwarded-For the address that it was reached from. So the last `proxies` entries are
 * true, and those before them are whatever the sender made up.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, proxies: number): string {
  const hop = proxies > 0 ? forwardedFor?.split(",").slice(-proxies)[0]?.trim() : undefined;
  // Some load balancers add the port.
  const address = hop?.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return subscriberOf(address && isIP(address) ? address : peer);
}

export function addressOf({ headers }: Request): string {
  return headers.get(ADDRESS_HEADER) ?? "unknown";
}
