import { afterEach, describe, expect, it, vi } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { listActivity } from "@/lib/team/activity";
import { DRAFT, draftingLab, KEY } from "@/testing/drafting-lab";
import { archiveModel, changeModel, createModel, listModelChoices, listModels } from "./models";
import { testModel } from "./test-model";

afterEach(() => void vi.unstubAllEnvs());

describe("setting up a model", () => {
  it.each([
    [{ frameCount: 101 }, "frameCount", "at most 100 frames"],
    [{ frameCount: 21, frameSize: 2048 }, "frameSize", "at most 2000 pixels a side beyond 20 frames"],
    [{ concurrency: 0.5 }, "concurrency", "whole number from 1 to 64"],
    [{ apiKey: null }, "apiKey", "needs a key"],
    [{ apiKey: "sk one" }, "apiKey", "no spaces"],
    [{ baseUrl: "localhost:11434" }, "baseUrl", "whole address"],
    [{ baseUrl: "http://ann:secret@127.0.0.1/v1" }, "baseUrl", "user name and password"],
    [{ baseUrl: "http://127.0.0.1/v1?key=secret" }, "baseUrl", "from the ?"],
    [{ provider: "compatible", baseUrl: "", apiKey: null }, "baseUrl", "server's address"],
  ] as const)("refuses %j beside its field", async (change, field, words) => {
    const { model } = await draftingLab({ clips: 0, model: { provider: "anthropic" } });
    await expect(changeModel(OPERATOR, model.id, change)).rejects.toMatchObject({
      details: { errors: [{ field, message: expect.stringContaining(words) }] },
    });
  });

  it("lets options override a limit, and keeps what a change does not name", async () => {
    const { model } = await draftingLab({ clips: 0, model: { provider: "anthropic" } });
    const change = { frameCount: 200, options: { maxImages: 600 } };
    const sameAddress = { baseUrl: `${model.baseUrl}/messages/`, apiKey: "" };
    expect(await changeModel(OPERATOR, model.id, { ...change, ...sameAddress })).toEqual({
      ...model,
      ...change,
    });
  });

  it("needs the key again for another provider or address", async () => {
    const { model, server } = await draftingLab({ clips: 0 });
    for (const change of [{ provider: "gemini" }, { baseUrl: server.compatibleUrl }] as const) {
      await expect(changeModel(OPERATOR, model.id, change)).rejects.toThrow("Enter the key again");
    }
    const moved = await changeModel(OPERATOR, model.id, { baseUrl: server.compatibleUrl, apiKey: KEY });
    expect(moved).toMatchObject({ baseUrl: server.compatibleUrl, hasKey: true });
    expect((await listActivity(OPERATOR, undefined, {})).rows[0].text).toContain(server.compatibleUrl);
  });

  it("erases the key and frees the name of a model that is removed", async () => {
    const { model } = await draftingLab({ clips: 0 });
    await expect(createModel(OPERATOR, { ...model, apiKey: KEY })).rejects.toMatchObject({
      code: "conflict",
    });
    await archiveModel(OPERATOR, model.id);
    const successor = await createModel(OPERATOR, { ...model, apiKey: KEY });
    expect((await listModels(OPERATOR)).filter(({ name }) => name === model.name)).toEqual([successor]);
    expect(await db().model.findUnique({ where: { id: model.id } })).toMatchObject({ encryptedKey: null });
  });

  it("is for admins; a lead sees names and frame counts, and an annotator nothing", async () => {
    const { model, project } = await draftingLab({ clips: 0 });
    const user = await db().user.create({ data: { email: "a@example.org", name: "A", passwordHash: "" } });
    await db().membership.create({ data: { projectId: project.id, userId: user.id, role: "annotator" } });
    await expect(listModelChoices(user)).rejects.toMatchObject({ code: "forbidden" });

    await db().membership.updateMany({ data: { role: "lead" } });
    expect(await listModelChoices(user)).toContainEqual({ id: model.id, name: model.name, frameCount: 2 });
    const attempts = [
      () => listModels(user),
      () => createModel(user, model),
      () => changeModel(user, model.id, {}),
      () => archiveModel(user, model.id),
      () => testModel(user, model.id),
    ];
    for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
  });
});

describe("the test of a model", () => {
  it("sends a full-size request each time, and stores nothing", async () => {
    const { model, server } = await draftingLab({ clips: 0, model: { frameCount: 12, frameSize: 512 } });
    const result = await testModel(OPERATOR, model.id);
    const [call] = server.calls;
    expect(result).toMatchObject({ ok: true, warnings: [], frames: 12, bytes: call.bytes });
    expect(result.inputTokens).toBeGreaterThan(12 * 258);
    expect(call.images.map((image) => image.width)).toEqual(Array(12).fill(512));
    expect(call.text).toContain("Before we lock up");

    await testModel(OPERATOR, model.id);
    expect([server.calls.length, await db().modelCall.count()]).toEqual([2, 0]);
  });

  it("reports a rate limit without waiting for it", async () => {
    const { model } = await draftingLab({
      clips: 0,
      reply: () => ({ fail: "rate_limit", retryAfterSeconds: 600 }),
    });
    expect(await testModel(OPERATOR, model.id)).toMatchObject({
      ok: false,
      message: expect.stringContaining("rate limit"),
    });
  });

  it("warns of a context of 4,096 tokens that 32 frames overflow", async () => {
    const { model } = await draftingLab({
      clips: 0,
      model: { provider: "compatible", frameCount: 32, frameSize: 768 },
      reply: () => ({ json: DRAFT, inputTokens: 4096 }),
    });
    expect((await testModel(OPERATOR, model.id)).warnings).toEqual([expect.stringContaining("4,096")]);
  });

  it.each(["openai", "gemini", "anthropic", "compatible"] as const)(
    "follows no redirect from %s",
    async (provider) => {
      const { server: elsewhere } = await draftingLab({ clips: 0 });
      const { model, server } = await draftingLab({
        clips: 0,
        model: { provider },
        reply: () => ({ status: 307, body: "", headers: { location: `${elsewhere.url}/chat/completions` } }),
      });
      expect((await testModel(OPERATOR, model.id)).message).toContain("Check the address");
      expect([server.calls.length, elsewhere.calls.length]).toEqual([1, 0]);
    },
  );

  it("sends no key from the environment", async () => {
    const { model, server } = await draftingLab({
      clips: 0,
      model: { provider: "compatible", apiKey: null },
    });
    vi.stubEnv("OPENAI_API_KEY", KEY);
    expect((await testModel(OPERATOR, model.id)).message).toContain("refused the key");
    expect(server.calls[0].headers.authorization).toBeUndefined();
  });

  it("asks for the key again where the secret has changed", async () => {
    const { model } = await draftingLab({ clips: 0 });
    vi.stubEnv("UNDERTONE_SECRET", "another");
    await expect(testModel(OPERATOR, model.id)).rejects.toThrow("Enter it again");
  });
});
