/**
 * Fills in a prerendered page. `%%name%%` is a value, always escaped. `%%#name%% … %%/name%%` shows if the
 * value is there, or once for each item of a list, and `%%^name%% … %%/name%%` if it is not.
 */
import { escapeHtml } from '../http/escape-html';

type Part = string | { name: string; kind: string; parts: Part[] };
export type Template = Part[];

export function parseTemplate(text: string): Template {
  const root: Template = [];
  const open = [{ name: '', parts: root }];
  const pieces = text.split(/%%([#^/]?)([a-z][A-Za-z]*)%%/);
  for (let index = 0; index < pieces.length; index += 3) {
    const [literal = '', kind = '', name] = pieces.slice(index, index + 3);
    const { parts } = open.at(-1)!;
    parts.push(literal);
    if (name === undefined) break;
    if (kind === '/') {
      if (open.pop()!.name !== name) throw new Error(`The page closes "${name}", which is not open.`);
      continue;
    }
    const part = { name, kind, parts: [] };
    parts.push(part);
    if (kind) open.push(part);
  }
  if (open.length > 1) throw new Error(`The page never closes "${open.at(-1)!.name}".`);
  return root;
}

function fillPart(part: Part, values: object): string {
  if (typeof part === 'string') return part;
  const value: unknown = (values as Record<string, unknown>)[part.name];
  if (!part.kind) return escapeHtml(String(value ?? ''));
  const items: object[] = Array.isArray(value) ? value : value ? [{}] : [];
  if (part.kind === '^') return items.length ? '' : fillTemplate(part.parts, values);
  return items.map((item) => fillTemplate(part.parts, { ...values, ...item })).join('');
}

export const fillTemplate = (template: Template, values: object): string =>
  template.map((part) => fillPart(part, values)).join('');
