// Who may sign up, and which outside providers may sign people in.
import { SIGN_UP_MODES, type ProviderId, type SignUpMode } from '../../shared/account-rules';
import type { Read } from './reader';
import { StartupError } from './startup-error';
import { oneOf } from './values';

export interface SignInProvider {
  id: ProviderId;
  /** As on its button. */
  name: string;
  /** The issuer, or the address of GitHub. */
  url: string;
  clientId: string;
  clientSecret: string;
  /** Where the token request carries the secret: in a header, or in the body. */
  clientAuth: 'basic' | 'post';
}

export interface SignInSettings {
  signUps: SignUpMode;
  providers: SignInProvider[];
}

export const GITHUB_URL = 'https://github.com';

/** Consoles show the discovery address as often as the issuer, so either will do. */
function providerUrl(value: string): string {
  const url = URL.parse(value.includes('://') ? value : `https://${value}`);
  const isLoopback = url?.protocol === 'http:' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url && (url.protocol === 'https:' || isLoopback) && !url.username && !url.password) return url.href;
  throw new Error('must be an https URL without credentials. Plain http works on loopback only');
}

/** The settings of one provider are given together or not at all. */
function together<Name extends string>(
  prefix: string,
  values: Record<Name, string | null>,
): Record<Name, string> | null {
  const names = Object.keys(values) as Name[];
  const given = names.find((name) => values[name] !== null);
  const missing = names.find((name) => values[name] === null);
  if (given && missing) throw new StartupError(`${prefix}_${given} needs ${prefix}_${missing} too.`);
  return given ? (values as Record<Name, string>) : null;
}

export function readSignInSettings(read: Read): SignInSettings {
  const providers: SignInProvider[] = [];
  function add(id: ProviderId, name: string, url: string | null, clientAuth: 'basic' | 'post'): void {
    const prefix = id.toUpperCase();
    const client = together(prefix, {
      CLIENT_ID: read(`${prefix}_CLIENT_ID`, String),
      CLIENT_SECRET: read(`${prefix}_CLIENT_SECRET`, String),
    });
    if (id === 'oidc') together(prefix, { ISSUER: url, CLIENT_ID: client?.CLIENT_ID ?? null });
    if (client && url)
      providers.push({
        id,
        name,
        url,
        clientId: client.CLIENT_ID,
        clientSecret: client.CLIENT_SECRET,
        clientAuth,
      });
  }

  add('google', 'Google', 'https://accounts.google.com', 'post');
  add('github', 'GitHub', new URL(read('GITHUB_ENTERPRISE_URL', providerUrl) ?? GITHUB_URL).origin, 'post');
  add(
    'oidc',
    read('OIDC_NAME', String) ?? 'Single sign-on',
    read('OIDC_ISSUER', providerUrl),
    read('OIDC_CLIENT_AUTH', oneOf(['basic', 'post'])) ?? 'basic',
  );
  return { signUps: read('SIGNUPS', oneOf(SIGN_UP_MODES)) ?? 'open', providers };
}
