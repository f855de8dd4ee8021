import { expect, it, vi } from "vitest";
import { withBackOff } from "./back-off";
import type { Caller } from "./call";
import { fault } from "./outcome";

const request = { system: "", parts: [], schema: {} };
const quiet = () => Promise.resolve();

it("holds back every call while one waits out a rate limit", async () => {
  const caller = vi
    .fn<Caller>()
    .mockResolvedValue({ ...fault("rate_limit"), retryAfterMs: 600_000, bytes: 0 });
  const patient = withBackOff(caller, 1);
  const stop = new AbortController();
  const call = { request, outputTokens: 1, signal: stop.signal };
  const note = vi.fn(quiet);
  const first = patient(call, note);
  await vi.waitUntil(() => note.mock.calls.length > 0);
  const second = patient(call, quiet);
  await new Promise(setImmediate);
  stop.abort();
  await Promise.allSettled([first, second]);
  expect(caller).toHaveBeenCalledTimes(1);
});

it("does not give up on a rate-limited call while other calls get through", async () => {
  let refusals = 0;
  const patient = withBackOff(async ({ outputTokens }) => {
    if (outputTokens === 1 && refusals++ < 30) return { ...fault("rate_limit"), bytes: 0 };
    return { kind: "reply", text: "", finish: "complete", bytes: 0 };
  }, 0);
  const call = { request, outputTokens: 1, signal: new AbortController().signal };
  const letAnotherThrough = async () => void (await patient({ ...call, outputTokens: 2 }, quiet));
  expect(await patient(call, letAnotherThrough)).toMatchObject({ kind: "reply" });
});
