import { signIn, signOut } from "next-auth/react";
import { noteSignedIn } from "./page-owner";

/** A full page load follows, so that nothing of another person's stays in memory. */
export async function signInAndGo(email: string, password: string, path: string): Promise<void> {
  const result = await signIn("credentials", { email, password, redirect: false, callbackUrl: "/" }).catch(
    () => undefined,
  );
  if (!result) throw new Error("The server is not answering. Check that it is running, and your connection.");
  if (result.error)
    throw new Error(
      result.error === "CredentialsSignin" ? "The email or the password is wrong." : result.error,
    );
  noteSignedIn(email);
  const target = new URL(path, location.origin);
  location.assign(target.origin === location.origin ? target : "/");
}

export async function signOutAndGo(): Promise<void> {
  await signOut({ redirect: false });
  noteSignedIn(null);
  location.reload();
}
