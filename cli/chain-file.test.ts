import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { blueprintExchange } from "@/lib/protocols/blueprint/exchange";
import type { Values } from "@/lib/protocols/field";
import { published } from "@/lib/protocols/variant/published";
import { chainWith, NO_CONTEXT } from "@/testing/chains";
import { BIN } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";
import { variantWith } from "@/testing/variants";
import { readInputFile } from "./read-input";

const folder = scratchFolder();

function line(id: string, changes: Values = {}): string {
  const record = { id, clip: "recital", values: chainWith(changes), metadata: {} };
  return JSON.stringify(blueprintExchange.writeRecord(record, NO_CONTEXT));
}

function save(name: string, lines: string[]): string {
  writeFileSync(path.join(folder, name), lines.join("\n"));
  return path.join(folder, name);
}

function undertone(...args: string[]) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8" });
}

function parsed(stdout: string) {
  return stdout
    .trimEnd()
    .split("\n")
    .map((text) => JSON.parse(text));
}

const faulty = save("faulty.jsonl", [
  line("good"),
  line("typo", { polarity: "Negativ" }),
  "{oops",
  line("shape").replace('"a rehearsal room"', "[1]"),
]);

test("check --json prints a line a chain, lists unreadable lines apart, and exits with 1", () => {
  const { status, stdout, stderr } = undertone("check", faulty, "--json");
  const failed = (chain_id: string, code: string, field: string) => ({
    chain_id,
    errors: [{ code, field, message: expect.any(String) }],
    warnings: [],
    tasks: [],
  });
  expect(parsed(stdout)).toEqual([
    { chain_id: "good", errors: [], warnings: [], tasks: ["T1", "T2", "T3", "T4", "T5"] },
    failed("typo", "label", "polarity"),
    failed("shape", "format", "environment"),
  ]);
  expect(stderr).toContain("faulty.jsonl, line 3");
  expect(status).toBe(1);
});

test("check names file, line and field, and a warning alone exits with 0", () => {
  const { status, stdout } = undertone("check", save("warned.jsonl", [line("c1", { polarity: "Positive" })]));
  expect(stdout).toMatch(/warning: .*warned\.jsonl, line 1, polarity: Positive is unusual/);
  expect(stdout).toContain("1 chain read, 0 with errors, 7 pairs.");
  expect(status).toBe(0);
});

test("qa prints the pairs of the sound chains, lists the others, and exits with 1", () => {
  const { status, stdout, stderr } = undertone("qa", faulty);
  const pairs = parsed(stdout);
  expect(pairs.map((pair) => pair.chain_id)).toEqual(Array(7).fill("good"));
  expect(pairs[5]).toMatchObject({
    id: "good:T4:physical_effect",
    video: "videos/recital.mp4",
    subtitles: "subtitles/recital.vtt",
  });
  expect(stderr).toMatch(/line 2, polarity: "Negativ" .* Chain typo yields no pairs/);
  expect(status).toBe(1);
});

test("an empty file does not pass", () => {
  const { status, stdout, stderr } = undertone("qa", save("empty.jsonl", []));
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain("empty.jsonl: The file holds no chains.");
});

test("a missing file, a folder and an oversized file are each refused in plain words", async () => {
  const huge = save("huge.jsonl", []);
  truncateSync(huge, 201 * 1024 * 1024);
  await expect(readInputFile(path.join(folder, "absent"))).rejects.toThrow("absent does not exist.");
  await expect(readInputFile(folder)).rejects.toThrow("is a folder");
  await expect(readInputFile(huge)).rejects.toThrow("larger than 200 MB");
});

test("qa --variant makes the pairs in a release's labels", () => {
  const variant = published({ ...variantWith({ Anger: { label: "Rage" } }), version: 1 });
  const manifest = save("manifest.json", [JSON.stringify({ variant })]);
  const { status, stdout } = undertone(
    "qa",
    save("own.jsonl", [line("own").replaceAll("Anger", "rage")]),
    "--variant",
    manifest,
  );
  expect(parsed(stdout)[0].answer.affective_state.coarse_category).toEqual(["Rage", "Sadness"]);
  expect(status).toBe(0);
});
