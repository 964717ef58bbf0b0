import type { Config } from '../../services/config/config';
import { startTestApp, type TestApp } from './app';
import { Caller, signUp, TestSite } from './client';

/** One running product and one signed-in owner for the tests around the call. */
export function useProduct(settings: Partial<Config> | (() => Promise<Partial<Config>>) = {}) {
  const product = {
    app: undefined as unknown as TestApp,
    owner: undefined as unknown as Caller,
    nobody: undefined as unknown as Caller,
    addSite: (siteSettings?: object) => TestSite.add(product.owner, siteSettings),
  };
  beforeAll(async () => {
    product.app = await startTestApp(typeof settings === 'function' ? await settings() : settings);
    product.owner = await signUp(product.app.url);
    product.nobody = new Caller(product.app.url);
  });
  afterAll(() => product.app?.close());
  return product;
}
