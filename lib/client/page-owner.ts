// Tabs share one sign-in, so a page that was loaded for one person can find itself under another's.
// Each sign-in is noted where every tab can read it. Without storage, the server's own checks remain.

const KEY = "undertone-signed-in";

function signedIn(): string | null {
  try {
    return window.localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Signing in and out both end in a full page load. */
const owner = signedIn();

export function noteSignedIn(email: string | null): void {
  try {
    if (email === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, email.trim().toLowerCase());
  } catch (error) {
    console.warn("This browser cannot tell its other tabs who is signed in.", error);
  }
}

/** Whoever this page was loaded for has signed out, or someone else has signed in. An expired sign-in is neither. */
export function hasOwnerLeft(): boolean {
  return signedIn() !== owner;
}

export function isSomeoneElseSignedIn(): boolean {
  return hasOwnerLeft() && signedIn() !== null;
}

export function onSignInElsewhere(listener: () => void): () => void {
  window.addEventListener("storage", listener);
  return () => window.removeEventListener("storage", listener);
}
