import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { describeReset } from "@/lib/team/password-resets";
import { actorOfToken } from "@/lib/team/tokens";
import { launch } from "@/testing/launch";
import { newStudy } from "@/testing/study";

async function undertone(...args: string[]) {
  const { exitCode, output } = launch(...args);
  return { code: await exitCode, stdout: output.stdout.trim(), stderr: output.stderr };
}

test("an account is added and given a token, and the only admin cannot be deactivated", async () => {
  const { projectId } = await newStudy({});
  await db().project.update({ where: { id: projectId }, data: { name: "Films", nameKey: "films" } });
  const added = await undertone(
    "user",
    "add",
    "Ada@Example.org",
    "--name",
    "Ada",
    "--admin",
    "--project",
    "films",
  );
  expect(await describeReset(added.stdout.replace("/reset/", ""))).toMatchObject({
    email: "ada@example.org",
  });

  const [token, list, refused, wrong] = await Promise.all([
    undertone("token", "create", "ada@example.org", "--name", "nightly"),
    undertone("user", "list"),
    undertone("user", "deactivate", "ada@example.org"),
    undertone("user", "reset", "ada"),
  ]);
  expect(await actorOfToken(token.stdout)).toMatchObject({ name: "Ada" });
  expect(list.stdout).toContain("ada@example.org\tAda\tadmin, annotator in Films");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Ada is the only admin") });
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("not an email address") });
});
