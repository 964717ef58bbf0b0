// `footfall start`: runs until it is told to stop.
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningApp } from '../app/start-app';
import { roleList, ROLES, type Role } from '../config/process-settings';
import { loadSettings } from '../config/settings';
import { oneLine, StartupError } from '../config/startup-error';
import { seedDemo } from '../demo/seed-demo';
import type { LocalPostgres } from '../local-postgres/local-postgres';
import { HeapKeeper } from '../processes/heap-keeper';
import { launch } from './launch';
import { stopSignal } from './stop-signal';

const progress = (line: string): void => console.log(`· ${line}`);
const warn = (line: string): void => console.warn(`Warning: ${line}`);

function rolesOfFlag(value: string): Role[] {
  try {
    return roleList(value);
  } catch (error) {
    throw new StartupError(`--role ${oneLine(error)}.`);
  }
}

export async function startCommand({ demo, role }: { demo?: boolean; role?: string }): Promise<void> {
  const settings = loadSettings();
  if (role !== undefined) settings.process.roles = rolesOfFlag(role);
  const { roles } = settings.process;
  if (demo && !(roles.includes('api') && roles.includes('worker')))
    throw new StartupError('--demo needs the roles api and worker in one process.');
  let stopping = false;
  const stopped = stopSignal().then(() => {
    stopping = true;
    progress('Stopping');
  });
  const { app, postgres, stop } = await launch(settings, {
    onProgress: progress,
    onWarning: warn,
  });
  try {
    if (stopping) return;
    HeapKeeper.start();
    if (postgres) void keepRunning(postgres, () => stopping);
    await Promise.race([stopped, announce(app, roles, demo).then(() => stopped)]);
  } finally {
    await stop();
  }
}

/** A crash, a full disk or the kernel may end the local Postgres. Meanwhile requests get 503, and jobs wait. */
async function keepRunning(postgres: LocalPostgres, isStopping: () => boolean): Promise<void> {
  for (let told = ''; !isStopping(); await sleep(told ? 2000 : 500, undefined, { ref: false })) {
    if (postgres.isRunning()) continue;
    if (!told)
      warn(`The local Postgres ended unexpectedly, and is being started again. See ${postgres.logFile}.`);
    try {
      await postgres.revive();
      progress('Postgres is running again');
      told = '';
    } catch (error) {
      if (oneLine(error) !== told) warn(`${oneLine(error)} It will be tried again.`);
      told = oneLine(error);
    }
  }
}

async function announce(app: RunningApp, roles: Role[], withDemo = false): Promise<void> {
  const demo = withDemo ? await seedDemo(app, progress) : null;
  const operatorLink = roles.includes('api') ? await app.operatorLink() : null;
  const as = roles.length < ROLES.length ? ` as ${roles.join(' and ')}` : '';
  const listening = app.url === app.publicUrl ? '' : ` (listening on ${app.url})`;
  const lines = ['', `Footfall is running at ${app.publicUrl}${listening}${as}`, ''];
  if (demo) {
    lines.push(
      'The demo site has generated traffic and sales. Sign in with its own account, after signing out of any other.',
      `  Dashboard    ${demo.dashboardUrl}`,
      `  Email        ${demo.email}`,
      `  Password     ${demo.password}`,
      `  Sample page  ${demo.samplePageUrl}`,
      '',
    );
  }
  if (operatorLink) {
    lines.push(
      'To become the operator of this server, sign up and open this one-time link:',
      `  ${operatorLink}`,
      '',
    );
  }
  console.log([...lines, 'Press Ctrl-C to stop.'].join('\n'));
}
