/** The signed-in user's sites. One cached list serves every screen. */
import useSWR, { useSWRConfig, type SWRResponse } from 'swr';
import type { NewProject, Project, ProjectChange, ProjectList } from '../../../../shared/api/projects';
import { get, request } from './client';

const LIST = '/projects';

export const useProjects = (): SWRResponse<ProjectList, unknown> => useSWR<ProjectList, unknown>(LIST, get);

interface ProjectWrites {
  create: (fields: Pick<NewProject, 'name' | 'timezone' | 'currency'>) => Promise<Project>;
  change: (id: string, change: ProjectChange) => Promise<Project>;
}

export function useProjectWrites(): ProjectWrites {
  const { mutate } = useSWRConfig();
  const editList = (edit: (projects: Project[]) => Project[]): Promise<unknown> =>
    mutate<ProjectList>(LIST, (list) => list && { projects: edit(list.projects) });

  return {
    async create(fields) {
      const made = await request<Project>('POST', LIST, fields);
      await editList((projects) => [made, ...projects.filter(({ id }) => id !== made.id)]);
      return made;
    },
    async change(id, change) {
      const changed = await request<Project>('PATCH', `${LIST}/${id}`, change);
      await editList((projects) => projects.map((project) => (project.id === id ? changed : project)));
      return changed;
    },
  };
}
