export default async function globalTeardown() {
  await (globalThis as any).stopTestPostgres?.();
  delete (globalThis as any).stopTestPostgres;
}
