import { useRouter } from "next/navigation";

/** Goes to a page after the list of projects has changed. Without the refresh, Back would show the old list. */
export function useGoOn(): (path: string) => void {
  const router = useRouter();
  return (path) => {
    router.push(path);
    router.refresh();
  };
}
