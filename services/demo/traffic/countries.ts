/** Where visitors are. The networks are only data, chosen for where the bundled geo database places them. */
import type { Random } from './random';

export interface Country {
  code: string;
  weight: number;
  utcOffset: number;
  locale: string;
  /** The first two parts of an IPv4 or IPv6 address. */
  networks: string[];
}

const ROWS: [code: string, weight: number, utcOffset: number, locale: string, networks: string][] = [
  ['US', 19, -5, 'en-US', '96.246 96.246 204.234 208.57 63.107 207.99'],
  ['US', 11, -8, 'en-US', '140.190 140.190 47.143 98.247 2601:646'],
  ['GB', 9, 0, 'en-GB', '81.151 81.151 81.151 51.230 164.134'],
  ['DE', 8.5, 1, 'de-DE', '77.188 77.188 95.115 95.113 2003:e5'],
  ['IN', 6.5, 5.5, 'en-IN', '122.167 121.247 210.212 2405:201'],
  ['CA', 4.5, -5, 'en-CA', '97.111 24.87 184.163'],
  ['FR', 4.5, 1, 'fr-FR', '79.81 86.194 2a01:cb00'],
  ['NL', 3.4, 1, 'nl-NL', '188.207 195.73'],
  ['AU', 3, 10, 'en-AU', '121.218 149.167'],
  ['BR', 2.8, -3, 'pt-BR', '189.77'],
  ['JP', 2.4, 9, 'ja-JP', '221.188'],
  ['ES', 2.3, 1, 'es-ES', '62.36 79.153'],
  ['PL', 2, 1, 'pl-PL', '89.73 94.152'],
  ['SE', 1.8, 1, 'sv-SE', '194.237'],
  ['IT', 1.7, 1, 'it-IT', '151.99 95.254'],
  ['UA', 1.3, 2, 'uk-UA', '94.178'],
  ['CH', 1.2, 1, 'de-CH', '81.62'],
  ['MX', 1.1, -6, 'es-MX', '187.174'],
  ['KR', 1, 9, 'ko-KR', '218.55'],
  ['SG', 0.9, 8, 'en-SG', '222.164'],
  ['TR', 0.9, 3, 'tr-TR', '176.239'],
  ['ID', 0.8, 7, 'id-ID', '140.0'],
  ['PT', 0.8, 0, 'pt-PT', '195.23'],
  ['NO', 0.7, 1, 'nb-NO', '81.191'],
  ['FI', 0.7, 2, 'fi-FI', '85.156'],
  ['IE', 0.7, 0, 'en-IE', '51.183'],
  ['AR', 0.6, -3, 'es-AR', '186.38'],
  ['ZA', 0.6, 2, 'en-ZA', '165.255'],
  ['NZ', 0.6, 12, 'en-NZ', '121.75'],
  ['VN', 0.5, 7, 'vi-VN', '117.2'],
  ['NG', 0.5, 1, 'en-NG', '160.152'],
  ['EG', 0.4, 2, 'ar-EG', '154.133'],
  ['KE', 0.3, 3, 'en-KE', '197.232'],
];

export const COUNTRIES: readonly Country[] = ROWS.map(([code, weight, utcOffset, locale, networks]) => ({
  code,
  weight,
  utcOffset,
  locale,
  networks: networks.split(' '),
}));

/** A /24 or /48 network's own address, so never that of a machine. */
export function addressIn(random: Random, country: Country): string {
  const network = random.pick(country.networks);
  return network.includes(':')
    ? `${network}:${random.below(0x10000).toString(16)}::`
    : `${network}.${random.below(256)}.0`;
}
