/** Small exports in the formats of other tools, and a way to import them. */
import { zipSync } from 'fflate';
import { until, type TestSite } from './client';
import { upload } from './uploads';

export const lines = (...rows: string[]) => `${rows.join('\n')}\n`;
export const zip = (files: Record<string, string | Uint8Array>) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, Buffer.from(file)]))),
  );

export const MARCH = { from: '2026-03-01', to: '2026-03-31' };

const plausible = (table: string, ...rows: string[]) => ({
  [`imported_${table}_20260301_20260314.csv`]: lines(...rows),
});

/** 1,350 visitors, 2,640 page views and 1,500 visits, of which 600 bounced. */
export const PLAUSIBLE = {
  ...plausible(
    'visitors',
    '"date","visitors","pageviews","bounces","visits","visit_duration"',
    '"2026-03-01",100,240,50,120,7200',
    '"2026-03-02",1200,2300,530,1320,79200',
    '"2026-03-14",50,100,20,60,3600',
  ),
  ...plausible(
    'sources',
    '"date","source","referrer","utm_source","utm_medium","utm_campaign","utm_content","utm_term","pageviews","visitors","visits","visit_duration","bounces"',
    '"2026-03-01","Google","google.com","","","","","",200,80,90,6000,40',
    '"2026-03-01","","","","","","","",40,20,30,1200,10',
    '"2026-03-02","Newsletter","","Newsletter","email","spring","","",2300,1200,1320,79200,530',
    '"2026-03-14","Hacker News","news.ycombinator.com/item","","","","","",100,50,60,3600,20',
  ),
  ...plausible(
    'pages',
    '"date","hostname","page","visits","visitors","pageviews"',
    '"2026-03-01","example.com","/",110,95,200',
    '"2026-03-01","example.com","/café/",30,25,40',
    '"2026-03-02","example.com","/",1320,1200,2300',
    '"2026-03-14","example.com","/pricing",60,50,100',
  ),
  ...plausible(
    'browsers',
    '"date","browser","browser_version","visitors","visits","visit_duration","bounces","pageviews"',
    '"2026-03-01","Microsoft Edge","140.0",60,70,4000,30,140',
    '"2026-03-01","Microsoft Edge","139.0",40,50,3200,20,100',
    '"2026-03-02","Chrome","140.0",1200,1320,79200,530,2300',
    '"2026-03-14","Safari","18.5",50,60,3600,20,100',
  ),
  ...plausible(
    'locations',
    '"date","country","region","city","visitors","visits","visit_duration","bounces","pageviews"',
    '"2026-03-01","DE","DE-BE",2950159,100,120,7200,50,240',
  ),
  ...plausible(
    'custom_events',
    '"date","name","link_url","path","visitors","events"',
    '"2026-03-02","Signup","","",7,9',
  ),
};

const uuid = (kind: number, number: number) =>
  `0000000${kind}-0000-4000-8000-${String(number).padStart(12, '0')}`;
export const UMAMI_HEADER =
  'website_id,session_id,visit_id,event_id,hostname,browser,os,device,screen,language,country,region,city,url_path,url_query,referrer_path,referrer_domain,page_title,event_type,event_name,created_at,job_id';

export function umamiRow(event: number, session: number, time: string, more: Record<string, string> = {}) {
  const {
    path = '/',
    query = '',
    referrer = '',
    name = '',
    website = uuid(1, 1),
    client = 'ios,iOS,mobile',
  } = more;
  const ids = [website, uuid(2, session), uuid(3, session), uuid(4, event)];
  return `${ids.join()},example.com,${client},390x844,de-DE,DE,DE-BY,München,${path},${query},,${referrer},"Shoes, boots",${name ? 2 : 1},${name},${time},\\N`;
}

/** Two visitors, four page views and a purchase of 19.90 USD. As Umami's own, it is not in the order of time. */
export const UMAMI = {
  'website_event.csv': lines(
    UMAMI_HEADER,
    umamiRow(2, 1, '2026-03-02 10:01:30', { path: '/pricing' }),
    umamiRow(1, 1, '2026-03-02 10:00:00', { query: 'utm_source=newsletter&utm_medium=email' }),
    umamiRow(3, 1, '2026-03-02 10:02:00', { path: '/pricing', name: 'purchase' }),
    umamiRow(4, 2, '2026-03-14 23:59:59', {
      referrer: 'google.com',
      client: 'edge-chromium,Windows 10,laptop',
    }),
    umamiRow(5, 1, '2026-03-15 08:00:00', { path: '/café' }),
  ),
  'event_data.csv': lines(
    'website_id,session_id,event_id,url_path,event_name,data_key,string_value,number_value,date_value,data_type,created_at,job_id',
    ...[
      'revenue,19.9000,19.9,\\N,2',
      'currency,USD,\\N,\\N,1',
      'plan,pro,\\N,\\N,1',
      'email,ada@example.com,\\N,\\N,1',
    ].map(
      (property) =>
        `${uuid(1, 1)},${uuid(2, 1)},${uuid(4, 3)},/pricing,purchase,${property},2026-03-02 10:02:00,\\N`,
    ),
  ),
  'session_data.csv': '',
};

/** An exploration: 1,330 users, 2,600 views and 1,500 sessions. */
export const GA4_CSV = lines(
  '# ----------------------------------------',
  '# Example',
  '# Free form-Free form 1',
  '# 20260301-20260314',
  '# ----------------------------------------',
  '',
  'Date,Total users,Views,Sessions,Bounce rate,Average session duration',
  ',1290,2600,1500,0.42,61.1,Grand total',
  '20260301,100,250,120,0.5,62.5',
  '20260302,1200,2300,1340,0.4,60',
  '20260314,30,50,40,0.85,93.75',
);

export class Importer {
  readonly root: string;

  constructor(readonly site: TestSite) {
    this.root = `${site.root}/imports`;
  }

  upload(file: string | Buffer, name: string) {
    return upload(this.site.owner, name, Buffer.from(file));
  }

  /** Waits until no worker has anything left to do with it. */
  rest({ id }: { id: string }) {
    const read = () => this.site.owner.ok('GET', `${this.root}/${id}`);
    return until(
      async () => {
        const state = await read();
        return ['ready', 'done', 'failed'].includes(state.status) && state;
      },
      read,
      90,
    );
  }

  async read(source: string, file: string | Buffer, hints: object = {}, name = 'export.csv') {
    const upload_id = await this.upload(file, name);
    return this.rest(await this.site.owner.ok('POST', this.root, { source, upload_id, ...hints }));
  }

  async start(ready: { id: string }, choice?: object) {
    expect(ready).toMatchObject({ status: 'ready', message: null });
    return this.rest(await this.site.owner.ok('POST', `${this.root}/${ready.id}/start`, choice));
  }

  async add(source: string, file: string | Buffer) {
    return this.start(await this.read(source, file));
  }

  async undo({ id }: { id: string }) {
    const read = () => this.site.owner.call('GET', `${this.root}/${id}`);
    await this.site.owner.ok('DELETE', `${this.root}/${id}`);
    await until(async () => (await read()).status === 404, read, 90);
  }
}
