/** Who can use an address of the site. */
export type Reach = "this machine" | "unencrypted" | "encrypted";

const THIS_MACHINE = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

export function reachOf(origin: string): Reach {
  const { hostname, protocol } = new URL(origin);
  if (THIS_MACHINE.test(hostname)) return "this machine";
  return protocol === "https:" ? "encrypted" : "unencrypted";
}
