/** The `page` and `hostname` dimensions. */
import { normalisePath } from '../../../shared/page';
import { hostOf, unicodeHost } from './text';

export const readPage = (url: URL): { path: string; hostname: string } => ({
  path: normalisePath(url.pathname),
  hostname: unicodeHost(hostOf(url)),
});
