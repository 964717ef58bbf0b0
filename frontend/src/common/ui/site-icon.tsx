import { useState, type ReactElement } from 'react';
import { useSWRConfig } from 'swr';
import type { Project, ProjectList } from '../../../../shared/api/projects';
import { withoutWww } from '../../../../shared/domain';
import styles from './site-icon.module.css';

const COLOURS = ['#c8430f', '#2563eb', '#0f766e', '#7c3aed', '#be185d', '#4d7c0f'];

/** Only reads the cache. With `useProjects`, every list of icons that appears would fetch the sites again. */
const useKnownProjects = (): Project[] =>
  (useSWRConfig().cache.get('/projects')?.data as ProjectList | undefined)?.projects ?? [];

/** The favicon of one of the user's sites. Any other domain gets its initial, on a colour that its name picks. */
export function SiteIcon({ domain, size = 20 }: { domain: string; size?: number }): ReactElement {
  const project = useKnownProjects().find(({ name, is_demo }) => name === domain && !is_demo);
  const source = project && `/api/v1/projects/${project.id}/favicon`;
  const [loaded, setLoaded] = useState<string>();
  const hasImage = source !== undefined && loaded === source;

  const letters = [...withoutWww(domain)];
  const hash = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 1_000_003, 0);
  const background = hasImage ? undefined : COLOURS[hash % COLOURS.length];
  return (
    <span
      aria-hidden
      className={styles.icon}
      data-initial={hasImage ? undefined : letters[0]}
      style={{ width: size, height: size, fontSize: size * 0.58, background }}
    >
      {source && <img key={source} src={source} alt="" hidden={!hasImage} onLoad={() => setLoaded(source)} />}
    </span>
  );
}
