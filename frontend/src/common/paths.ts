/** The addresses of screens that other screens link to. */
import type { Project } from '../../../shared/api/projects';

export const AUTH_PATH = '/auth';
export const DASHBOARD_PATH = '/dashboard';
export const NEW_SITE_PATH = '/websites/new';
/** Served by the server, outside the app's router. */
export const QUEUE_CONSOLE_PATH = '/admin/queues';

export const dashboardPath = (project: Project): string => `${DASHBOARD_PATH}?project=${project.id}`;

export const EVENTS_PATH = '/event-details';

export const settingsPath = ({ id }: Pick<Project, 'id'>, tab?: string): string =>
  `/websites/${id}/settings${tab ? `?tab=${tab}` : ''}`;

export function installPath({ id, name, timezone }: Project): string {
  return `${NEW_SITE_PATH}/install?${new URLSearchParams({ websiteId: id, domain: name, timezone })}`;
}
