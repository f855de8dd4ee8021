import { hash } from "@node-rs/argon2";
import { encode } from "next-auth/jwt";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepOutOfLog, redacted } from "./redaction";

const ID = "0199c2f4-7d1e-7a3b-9c55-1f2e3d4c5b6a";
const RANDOM = "Zq7Lw2Xv9Rk4Tb6Nm1Hc-_Zq7Lw2Xv9R";

test("secrets are hidden in an error's message and cause, and its other members are dropped", async () => {
  vi.stubEnv("DATABASE_URL", "postgresql://lab:correct%2Fhorse@127.0.0.1/lab");
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "battery+staple");
  onTestFinished(() => void vi.unstubAllEnvs());
  keepOutOfLog("a-model-key");
  const secrets = {
    "correct/horse": "[hidden]",
    "battery+staple": "[hidden]",
    "a-model-key": "[hidden]",
    "http://ann:p@ss@127.0.0.1/v1": "http://[hidden]@127.0.0.1/v1",
    "Bearer 0123456789abcdef": "Bearer [hidden]",
    [`undertone_${RANDOM}`]: "[hidden]",
    [`/invitations/${RANDOM}/account`]: "/invitations/[hidden]/account",
    [`/study/${"a".repeat(32)}`]: "/study/[hidden]",
    [`${ID}.${RANDOM}${RANDOM.slice(0, 11)}`]: `${ID}.[hidden]`,
    [await encode({ token: { sub: ID }, secret: "s" })]: "[hidden]",
    [await hash("a password")]: "[hidden]",
  };
  for (const [secret, shown] of Object.entries(secrets)) {
    const cause = new Error(`Of ${ID}:\n${secret} failed`);
    const error = Object.assign(new Error(secret, { cause }), { code: "E1", detail: "a row", headers: {} });
    expect(redacted({ err: error, apiKey: "short", form: { password: "short" } })).toEqual({
      err: {
        type: "Error",
        message: shown,
        code: "E1",
        stack: expect.arrayContaining([expect.stringContaining("redaction.test.ts")]),
        cause: expect.objectContaining({ message: `Of ${ID}:\n${shown} failed` }),
      },
      apiKey: "[hidden]",
      form: { password: "[hidden]" },
    });
  }
});

test("an error that is its own cause ends", () => {
  const error = new Error("Again");
  error.cause = error;
  expect(JSON.stringify(redacted(error))).toContain('"cause":"[hidden]"');
});
