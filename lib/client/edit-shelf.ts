import { createStore, delMany, promisifyRequest, type UseStore, values } from "idb-keyval";
import type { Edit } from "@/lib/protocols/edit";

/** Where an assignment's edits wait, across reloads, until the server has them. */
export interface EditShelf {
  put(edits: readonly Edit[]): Promise<void>;
  remove(edits: readonly Edit[]): Promise<void>;
}

interface Shelved {
  assignmentId: string;
  order: number;
  edit: Edit;
}

const stores = new Map<string, UseStore>();
let lastOrder = 0;

/** A database each, so that someone else signing in on this browser neither sees nor sends them. */
function storeOf(userId: string): UseStore {
  const store = stores.get(userId) ?? createStore(`undertone-edits-${userId}`, "edits");
  stores.set(userId, store);
  return store;
}

function nextOrder(): number {
  lastOrder = Math.max(lastOrder + 1, Date.now() * 1000);
  return lastOrder;
}

export function browserShelf(userId: string, assignmentId: string): EditShelf {
  return {
    async put(edits) {
      const entries = edits.map((edit): Shelved => ({ assignmentId, order: nextOrder(), edit }));
      await storeOf(userId)("readwrite", (store) => {
        for (const entry of entries) store.put(entry, entry.edit.id);
        // Left to itself, a transaction commits only after the page has heard back, and a tab may be closed by then.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
    },
    async remove(edits) {
      await delMany(
        edits.map((edit) => edit.id),
        storeOf(userId),
      );
    },
  };
}

/** What earlier visits left unsent, in order, by assignment. A browser that keeps nothing has none. */
export async function leftOnShelves(userId: string): Promise<Map<string, Edit[]>> {
  const left = new Map<string, Edit[]>();
  try {
    const shelved = await values<Shelved>(storeOf(userId));
    for (const { assignmentId, edit } of shelved.sort((a, b) => a.order - b.order)) {
      left.set(assignmentId, [...(left.get(assignmentId) ?? []), edit]);
    }
  } catch (error) {
    console.warn("This browser cannot keep unsent edits.", error);
  }
  return left;
}
