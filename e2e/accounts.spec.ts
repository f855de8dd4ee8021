import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post } from "./sample-project";
import { button, createAccount, PASSWORD, signIn } from "./steps";

const NEW_PASSWORD = "another long password";

/** As a browser that has never signed in. Returns what the last try was told. */
async function guessWrongly({ request }: Page, email: string, tries: number): Promise<string | null> {
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  const form = { csrfToken, email, password: "wrong", json: "true" };
  let url = "";
  for (let n = 0; n < tries; n++)
    ({ url } = await (await request.post("/api/auth/callback/credentials", { form })).json());
  return new URL(url).searchParams.get("error");
}

test("an account from its invitation to its deactivation", async ({ page, browser }) => {
  const name = `Ada-${randomUUID().slice(0, 4)}`;
  const newBrowser = () => browser.newPage({ storageState: { cookies: [], origins: [] } });
  const [ada, elsewhere] = [await newBrowser(), await newBrowser()];
  const { id } = (await post(page, "/projects", { name: `Project of ${name}` })) as { id: string };

  await page.goto(`/projects/${id}/people`);
  await button(page, "Make a link for a lead").click();
  await button(page, "Revoke").click();
  await expect(page.getByLabel("Link for one lead")).toBeHidden();
  await page.getByLabel("Who it is for").fill(name);
  await button(page, "Make a link for an annotator").click();
  await expect(page.getByRole("list", { name: "Open invitations" })).toContainText(name);
  await expect(page.getByRole("region", { name: "Activity" })).toContainText(
    "Admin revoked the invitation of a lead",
  );
  await expectAccessible(page, "main");
  await createAccount(ada, await page.getByLabel("Link for one annotator").inputValue(), name);

  await ada.getByRole("link", { name, exact: true }).click();
  await ada.getByLabel("What it is for").fill("Nightly export");
  await button(ada, "Create token").click();
  const headers = { authorization: `Bearer ${await ada.getByLabel("Your new token").inputValue()}` };
  const callWithToken = () => elsewhere.request.get("/api/v1/account", { headers });
  await ada.getByLabel("Name", { exact: true }).fill(`${name} L.`);
  await button(ada, "Save name").click();
  await expect(ada.getByRole("link", { name: `${name} L.` })).toBeVisible();
  expect(await (await callWithToken()).json()).toMatchObject({ name: `${name} L.` });
  await expectAccessible(ada);

  await test.step("a stranger's guesses stop, and do not lock her out of her own browser", async () => {
    expect(await guessWrongly(elsewhere, `${name}@example.org`, 10)).toBe("CredentialsSignin");
    await elsewhere.goto("/sign-in");
    await signIn(elsewhere, name);
    await expect(elsewhere.getByText("Too many wrong passwords. Try again in 15 minutes")).toBeVisible();
    await button(ada, "Sign out").click();
    await signIn(ada, name);
    await expect(ada.getByRole("heading", { name: "Your account" })).toBeVisible();
  });

  await ada.getByLabel("Current password").fill(PASSWORD);
  await ada.getByLabel("New password").fill(NEW_PASSWORD);
  await button(ada, "Change password").click();
  await expect(ada.getByText("Your password is changed.")).toBeVisible();
  expect((await ada.request.get("/api/v1/account")).status()).toBe(200);

  await page.getByRole("link", { name: "Accounts" }).click();
  const row = page.getByRole("group", { name });
  await expect(page.getByText(`${name} L. changed their password`)).toBeVisible();
  await expectAccessible(page, "main");
  await button(row, "Reset password").click();
  await elsewhere.goto(await page.getByLabel("Password link").inputValue());
  await expectAccessible(elsewhere);
  await elsewhere.getByLabel("New password").fill(PASSWORD);
  await button(elsewhere, "Set password").click();
  await expect(button(elsewhere, "Sign out")).toBeVisible();
  expect((await ada.request.get("/api/v1/account")).status()).toBe(401);

  await page.keyboard.press("Escape");
  await button(row, "Deactivate").click();
  await button(page.getByRole("dialog"), "Deactivate").click();
  await expect(button(row, "Reactivate")).toBeVisible();
  expect((await callWithToken()).status()).toBe(401);
  await elsewhere.reload();
  await signIn(elsewhere, name);
  await expect(elsewhere.getByText("This account is deactivated.")).toBeVisible();
  await Promise.all([ada.close(), elsewhere.close()]);
});
