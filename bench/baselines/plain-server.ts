/** The usual way to take a beacon, with no framework: validate, enrich, one committed insert. A process of its own. */
import { randomInt } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LRUCache } from 'lru-cache';
import { Pool } from 'pg';
import { enrich } from '../../services/enrich/enrich';
import { openGeo } from '../../services/enrich/geo';
import { truncateAddress } from '../../services/ingest/anonymiser';
import { beaconSchema } from '../../services/ingest/schemas';
import { MINUTE } from '../../services/time/span';
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { DOMAIN } from '../site';
import { dateOf } from '../dates';
import { SITE_ID, TABLES } from './schema';

const CONNECTIONS = 32;
const INSERT = {
  name: 'insert',
  text: `INSERT INTO events VALUES (${Object.keys(TABLES.events).map((_, index) => `$${index + 1}`)})`,
};

const pool = new Pool({ connectionString: process.env.PLAIN_DATABASE_URL, max: CONNECTIONS });
const context = { domains: [DOMAIN], locate: openGeo(null) };
const visits = new LRUCache<string, { visitor: number; visit: number; arrival: (string | null)[] }>({
  max: 500_000,
  ttl: 30 * MINUTE,
  updateAgeOnGet: true,
});
const newId = (): number => randomInt(1, 2 ** 48);

async function take({ headers }: IncomingMessage, body: string): Promise<void> {
  const beacon = beaconSchema.parse(JSON.parse(body));
  const { url, visitor_id = '', referrer = null, locale = null } = beacon;
  const { screen_width = null, screen_height = null, touch_points = null } = beacon;
  const ip = truncateAddress(String(headers['x-forwarded-for'])) ?? null;
  const user_agent = headers['user-agent'] ?? null;
  const found = enrich(
    { url, user_agent, ip, referrer, locale, screen_width, screen_height, touch_points },
    context,
  );
  if (typeof found === 'string') return;

  let known = visits.get(visitor_id);
  if (!known) {
    known = { visitor: newId(), visit: newId(), arrival: ARRIVAL_DIMENSIONS.map((name) => found[name]) };
    visits.set(visitor_id, known);
  }
  const now = Date.now();
  const action = [beacon.event_name, found.page, found.hostname, beacon.properties];
  await pool.query({
    ...INSERT,
    values: [SITE_ID, dateOf(now), now, known.visitor, known.visit, ...action, ...known.arrival],
  });
}

const server = createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8');
  request.on('data', (text: string) => (body += text));
  request.on('end', () => {
    const answer = (status: number, text: string): void => {
      response.statusCode = status;
      response.end(text);
    };
    take(request, body).then(
      () => answer(202, '{}'),
      (error: Error) => answer(500, error.message),
    );
  });
});
server.listen(0, '127.0.0.1', () => process.send!((server.address() as AddressInfo).port));
process.on('disconnect', () => process.exit());
