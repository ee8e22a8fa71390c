import assert from "node:assert/strict";
import { test } from "node:test";
import { isPrivateAddress } from "../../src/project/download/addresses.js";
import { DOWNLOAD_LIMITS, Downloader } from "../../src/project/download/download.js";

const PUBLIC = "203.0.113.7";
const ANSWERS = { "public.test": [PUBLIC], "inner.test": ["192.168.0.7"], "both.test": [PUBLIC, "fd00::7"] };

/** A network that opens no socket. `answer` gives the reply to each request. */
function fakeNetwork(answer) {
  const asked = [];
  return {
    asked,
    resolve: async (host) => ANSWERS[host].map((address) => ({ address })),
    async get(url, addresses) {
      asked.push(`${url.host} ${addresses.map(({ address }) => address)}`);
      return { status: 200, body: [Buffer.from("{}")], close() {}, ...(await answer(url)) };
    },
  };
}

test("an address is private in every spelling", () => {
  const v4 =
    "127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255";
  const v6 =
    ":: ::1 fe80::1 fe80::1%eth0 fc00::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::a00:1 64:ff9b::a00:1 2002:a00:1::";
  assert.deepEqual(
    `${v4} ${v6} nonsense`.split(" ").filter((address) => !isPrivateAddress(address)),
    [],
  );
  assert.deepEqual([PUBLIC, "172.32.0.1", "2001:db8::7", `64:ff9b::${PUBLIC}`].filter(isPrivateAddress), []);
});

test("a public host may not redirect to a private address", async () => {
  for (const host of [
    "inner.test",
    "both.test",
    "10.0.0.7",
    "0xa.7",
    "167772167",
    "[::1]",
    "[::ffff:10.0.0.7]",
  ]) {
    const network = fakeNetwork(() => ({ status: 302, location: `http://${host}/` }));
    await assert.rejects(
      new Downloader(network).download("http://public.test/", false),
      /at the private address/,
    );
    assert.deepEqual(network.asked, [`public.test ${PUBLIC}`]);
  }
});

test("a project may name a private host, but may not come back to one through a public host", async () => {
  const network = fakeNetwork(({ host, pathname }) => ({
    status: pathname === "/here" ? 200 : 302,
    location: `http://${host === "inner.test" ? "public" : "inner"}.test/`,
  }));
  const downloader = new Downloader(network);
  assert.equal((await downloader.download("http://inner.test/here", false)).isFromPublicHost, false);
  await assert.rejects(
    downloader.download("http://inner.test/", false),
    /at the private address 192\.168\.0\.7/,
  );
  assert.equal(network.asked.length, 3);
});

test("a redirect may not drop encryption", async () => {
  const network = fakeNetwork(() => ({ status: 301, location: "http://public.test/" }));
  await assert.rejects(new Downloader(network).download("https://public.test/", false), /not encrypted/);
});

test("downloads stop at each limit", async () => {
  const twice = async (limits, answer = () => ({})) => {
    const downloader = new Downloader(fakeNetwork(answer), { ...DOWNLOAD_LIMITS, ...limits });
    for (const name of ["a", "b"]) await downloader.download(`https://public.test/${name}`, false);
  };
  await assert.rejects(twice({ files: 1 }), /test\/b: one run downloads at most 1 files/);
  await assert.rejects(twice({ bytesPerFile: 1 }), /test\/a: it is larger than/);
  await assert.rejects(twice({ bytesInAll: 3 }), /test\/b: one run downloads at most .* MiB/);
  await assert.rejects(
    twice({ secondsPerFile: 0 }, () => new Promise(() => {})),
    /test\/a: it took more than/,
  );
});
