export interface SearchProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export async function searchValue({ searchParams }: SearchProps, name: string): Promise<string | undefined> {
  const value = (await searchParams)[name];
  return Array.isArray(value) ? value[0] : value;
}
