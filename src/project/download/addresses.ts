import { BlockList, isIP } from "node:net";

/** IPv4 networks that are not the public internet: this machine, private and shared networks, and reserved ranges. */
const PRIVATE_V4 =
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3";
/** All public IPv6 addresses are in the first. The second carries a public IPv4 address through NAT64. */
const PUBLIC_V6 = "2000::/3 64:ff9b::/96";
/** Tunnels (Teredo and 6to4), whose far end may be any IPv4 address. */
const TUNNELS_V6 = "2001::/32 2002::/16";

function networks(list: string, prefix = ""): BlockList {
  const blocks = new BlockList();
  for (const network of list.split(" ")) {
    const [address, bits] = `${prefix}${network}`.split("/") as [string, string];
    blocks.addSubnet(address, Number(bits) + (prefix ? 96 : 0), isIP(address) === 4 ? "ipv4" : "ipv6");
  }
  return blocks;
}

/** Whether an IP address is not on the public internet. Whatever is in doubt counts as private. */
export function isPrivateAddress(address: string): boolean {
  const family = isIP(address);
  if (family === 4) return networks(PRIVATE_V4).check(address, "ipv4");
  if (family !== 6 || !networks(PUBLIC_V6).check(address, "ipv6")) return true;
  return [networks(TUNNELS_V6), networks(PRIVATE_V4, "64:ff9b::")].some((list) =>
    list.check(address, "ipv6"),
  );
}
