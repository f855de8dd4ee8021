import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { BIN } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";

const file = path.join(scratchFolder(), "a.srt");

function subtitles(text: string, ...args: string[]) {
  writeFileSync(file, iconv.encode(text, "windows-1250"));
  return spawnSync(process.execPath, [BIN, "subtitles", file, ...args], { encoding: "utf8" });
}

test("--json prints the cues in the chosen encoding, and a warning alone exits with 0", () => {
  const { status, stdout } = subtitles("0:01 -> 0:02\n<v Eva>Děkuji", "--json", "--encoding", "windows-1250");
  expect(JSON.parse(stdout)).toEqual({
    format: "srt",
    encoding: "windows-1250",
    cues: [{ start: 1, end: 2, text: "Děkuji", speaker: "Eva" }],
    warnings: [expect.stringContaining("line 1: The times")],
  });
  expect(status).toBe(0);
});

test("the text output offers other encodings, and a lost cue exits with 1", () => {
  const { status, stdout, stderr } = subtitles("00:01.000 --> 00:02.000\nDěkuji\n\n00:0x --> ?\nLost");
  expect(stdout).toMatch(/0:01\.0 - 0:02\.0 +D.kuji\nSRT, windows-1252, 1 cue\./);
  expect(stderr).toMatch(/windows-1250 +Děkuji[^]*error: .*a\.srt, line 4: .*"Lost"/);
  expect(status).toBe(1);
});
