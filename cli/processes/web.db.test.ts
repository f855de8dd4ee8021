import { expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { MAX_GUESSES } from "@/lib/team/guess-limit";
import { createResetLink } from "@/lib/team/password-resets";
import { isFresh } from "@/scripts/freshness.mjs";
import { draftingLab, ended, KEY } from "@/testing/drafting-lab";
import { launch } from "@/testing/launch";
import { newLink, newTextStudy } from "@/testing/participants";

const ACCOUNT = { name: "Admin", email: "admin@example.org", password: "a planted password" };
const BEHIND_TLS = { "x-forwarded-proto": "https" };

/** A browser's requests, with its cookies. */
function visitorOf(origin: string) {
  const cookies = new Map<string, string>();
  async function send(path: string, { headers, ...init }: RequestInit = {}): Promise<Response> {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const all = { cookie, ...BEHIND_TLS, ...headers };
    const response = await fetch(origin + path, { redirect: "manual", headers: all, ...init });
    for (const line of response.headers.getSetCookie()) {
      expect(line).toMatch(/; Secure/i);
      const [, name, value] = /^(.+?)=([^;]*)/.exec(line)!;
      cookies.set(name, value);
    }
    return response;
  }
  const post = (path: string, body: object) =>
    send(`/api/v1${path}`, { method: "POST", body: JSON.stringify(body) });
  async function signIn(account: object, headers = {}): Promise<Response> {
    const { csrfToken } = await (await send("/api/auth/csrf")).json();
    const body = new URLSearchParams({ ...account, csrfToken, json: "true" });
    return send("/api/auth/callback/credentials", { method: "POST", headers, body });
  }
  return { cookies, send, post, signIn };
}
type Visitor = ReturnType<typeof visitorOf>;

async function expectPolicies({ send }: Visitor): Promise<void> {
  const [page, again] = [
    await send("/sign-in"),
    await send("/sign-in", { headers: { "x-forwarded-proto": "http" } }),
  ];
  const policy = page.headers.get("content-security-policy")!;
  const [, nonce] = /script-src 'nonce-(\w+)' 'strict-dynamic';/.exec(policy)!;
  const scripts = (await page.text()).match(/<script[^>]*>/g)!;
  expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
  expect(again.headers.get("content-security-policy")).not.toContain(nonce);
  expect([page, again].map(({ headers }) => headers.has("strict-transport-security"))).toEqual([true, false]);
  for (const path of ["/api/v1/openapi.json", "/icon.svg"])
    expect((await send(path, { method: "HEAD" })).headers.get("content-security-policy")).toMatch(
      /^default-src 'none'.*sandbox$/,
    );
  expect((await send("/sign-in", { method: "POST", body: "x" })).status).toBe(405);
}

async function expectLimits({ send, signIn }: Visitor): Promise<void> {
  expect((await signIn(ACCOUNT, { origin: "http://elsewhere.test" })).status).toBe(403);
  const body = new Blob(["x".repeat(20_000)]).stream();
  expect(
    (await send("/api/auth/signout", { method: "POST", body, duplex: "half" } as RequestInit)).status,
  ).toBe(413);

  const nobody = { ...ACCOUNT, email: "nobody@example.org" };
  expect((await signIn(nobody)).status).toBe(401);
  await db().guessCount.updateMany({
    where: { key: { contains: "new browser" } },
    data: { points: MAX_GUESSES },
  });
  const refused = await signIn(nobody);
  expect([refused.status, Number(refused.headers.get("retry-after")) > 60]).toEqual([429, true]);
  expect(new URL((await refused.json()).url).searchParams.get("error")).toContain("Too many wrong passwords");
}

test("the served site keeps its policies and limits, and its log names requests and runs but no secret", async ({
  skip,
}) => {
  skip(!isFresh(config.programFolder, "site"), "the site is not built: npm run build");
  vi.stubEnv("UNDERTONE_LOG", "debug");
  const server = launch("serve", "--port", "0");
  await server.says("/join/");
  const [, origin, setup] = /(http:\S+)\/join\/(\S+)/.exec(server.output.stdout)!;
  const visitor = visitorOf(origin);
  const { send, post, cookies } = visitor;

  await send(`/join/${setup}`);
  await send(`/Join/${setup}x?next=/join/${setup}`);
  await post(`/invitations/${setup}/account`, ACCOUNT);
  await expectPolicies(visitor);
  await expectLimits(visitor);
  expect((await visitor.signIn(ACCOUNT)).status).toBe(200);
  const { token } = await (await post("/account/tokens", { name: "script" })).json();
  const link = await newLink((await newTextStudy()).projectId);
  expect((await post(`/study-links/${link.token}/consent`, { version: 1 })).status).toBe(200);
  const { id: userId } = await db().user.findFirstOrThrow({ where: { isAdmin: true } });
  const reset = await createResetLink(OPERATOR, userId);

  const lab = await draftingLab({ reply: () => ({ fail: "bad_key", message: `${KEY} is wrong.` }) });
  const { id: runId } = await lab.start();
  await ended(runId);

  // A fault whose error quotes what it was given.
  const planted = [
    setup,
    token,
    link.token,
    reset.path.slice(7),
    config.secret,
    new URL(config.databaseUrl).password,
  ];
  const secrets = [
    ...planted,
    ...[...cookies].filter(([name]) => /session|pass/.test(name)).map(([, value]) => value),
  ];
  await db().$executeRawUnsafe(`
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE 'Planted: ${secrets.join(" ")} %', NEW; END $$`);
  await db().$executeRaw`CREATE TRIGGER fail BEFORE UPDATE ON "User" FOR EACH ROW EXECUTE FUNCTION fail()`;
  const failed = await send("/api/v1/account/password", {
    method: "PUT",
    headers: { authorization: `Bearer ${token}`, "x-request-id": "from-the-proxy" },
    body: JSON.stringify({ current: ACCOUNT.password, password: ACCOUNT.password }),
  });
  expect(failed.headers.get("x-request-id")).toBe("from-the-proxy");
  expect(await failed.json()).toMatchObject({
    status: 500,
    detail: expect.stringContaining("from-the-proxy"),
  });

  await db().$executeRaw`ALTER TABLE "PasswordReset" RENAME TO gone`;
  const page = await send(reset.path, { headers: { "x-request-id": "not <well> formed" } });
  const pageId = page.headers.get("x-request-id");
  expect(pageId).toMatch(/^[\da-f-]{36}$/);
  await server.says(`"route":"/reset/*"`);

  const lines = server.output.stderr
    .split("\n")
    .filter((line) => line && !line.startsWith("Your work is kept"))
    .map((line) => JSON.parse(line));
  const request = { requestId: "from-the-proxy", userId, level: "error" };
  for (const line of [
    { ...request, err: expect.objectContaining({ message: expect.stringContaining("Planted: [hidden]") }) },
    { ...request, method: "PUT", route: "/api/v1/account/password", status: 500, ms: expect.any(Number) },
    { requestId: pageId, err: expect.objectContaining({ digest: expect.any(String) }) },
    { requestId: pageId, userId, route: "/reset/*", status: 500 },
    { runId, msg: "A run was taken up" },
  ])
    expect(lines).toContainEqual(expect.objectContaining(line));
  for (const secret of [...secrets, ...cookies.values(), KEY, ACCOUNT.password, "$argon2"])
    expect(server.output.stderr).not.toContain(secret);
});
