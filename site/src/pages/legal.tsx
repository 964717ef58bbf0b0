import { readArticle } from '../articles/articles';
import { Day } from '../articles/posts';
import type { Page } from '../prerender/page';

export function legalPage(name: 'privacy' | 'terms'): Page {
  const { title, excerpt, updatedAt, body } = readArticle<{ updatedAt: string }>(`${name}.md`);
  return {
    path: `/${name}`,
    title,
    description: excerpt,
    replacedBy: `${name}Url`,
    body: (
      <main id="main" className="article">
        <header>
          <h1>{title}</h1>
          <p className="lead">{excerpt}</p>
          <p className="meta">
            Last changed on <Day date={updatedAt} />
          </p>
        </header>
        {body}
      </main>
    ),
  };
}
