import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { projectKey } from "@/lib/client/queries";

/** A request after which all that the page shows of the project is fetched again. */
export function useProjectChange<Given = void, Result = unknown>(
  projectId: string,
  request: (given: Given) => Promise<Result>,
): UseMutationResult<Result, Error, Given> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: request,
    onSuccess: () => queries.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
}
