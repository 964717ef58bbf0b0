/** One layout for every mail, as HTML and as plain text. Every field is text, and is escaped here. */
import { escapeHtml } from '../http/escape-html';

export interface Link {
  label: string;
  url: string;
}

export interface Letter {
  heading: string;
  paragraphs: string[];
  /** Someone's own words. */
  quote?: string;
  /** The first column names a row, and the others hold figures. */
  tables?: { columns: string[]; rows: string[][] }[];
  action?: Link;
  footnote?: string;
  footerLink?: Link;
}

const MUTED = 'color:#6b655e';
const element = (tag: string, style: string, inner: string): string =>
  `<${tag} style="${style}">${inner}</${tag}>`;
const anchor = ({ label, url }: Link, style: string): string =>
  `<a href="${escapeHtml(url)}" style="${style}">${escapeHtml(label)}</a>`;

function tableOf({ columns, rows }: NonNullable<Letter['tables']>[number]): string {
  const row = (cells: string[], tag: string, style = ''): string =>
    `<tr>${cells.map((cell, index) => element(tag, `padding:7px 0 7px ${index ? 12 : 0}px;border-bottom:1px solid #eae7e2;text-align:${index ? 'right;white-space:nowrap' : 'left;word-break:break-word'};${style}`, escapeHtml(cell))).join('')}</tr>`;
  const head = row(columns, 'th', `${MUTED};font-size:13px;font-weight:500`);
  return element(
    'table',
    'width:100%;margin:20px 0;border-collapse:collapse',
    head + rows.map((cells) => row(cells, 'td')).join(''),
  );
}

export function htmlOf({
  heading,
  paragraphs,
  quote,
  tables = [],
  action,
  footnote,
  footerLink,
}: Letter): string {
  const button =
    'display:inline-block;padding:10px 20px;border-radius:9px;background:#bd3c0a;color:#fff;font-weight:600;text-decoration:none';
  const card = [
    element('h1', 'margin:0 0 12px;font-size:20px', escapeHtml(heading)),
    ...paragraphs.map((text) => element('p', 'margin:12px 0', escapeHtml(text))),
    quote &&
      element(
        'blockquote',
        'margin:16px 0;padding:2px 14px;border-left:3px solid #ff6b35;white-space:pre-wrap',
        escapeHtml(quote),
      ),
    ...tables.map(tableOf),
    action && element('p', 'margin:22px 0 0', anchor(action, button)),
  ];
  const body = [
    element('p', 'margin:0 0 14px;color:#bd3c0a;font-size:17px;font-weight:700', 'Footfall'),
    element('div', 'padding:28px;border:1px solid #eae7e2;border-radius:14px;background:#fff', card.join('')),
    element(
      'p',
      `${MUTED};font-size:13px`,
      `${escapeHtml(footnote ?? '')} ${footerLink ? anchor(footerLink, MUTED) : ''}`,
    ),
  ];
  const page = element('div', 'max-width:560px;margin:0 auto;overflow-wrap:anywhere', body.join(''));
  const look =
    "margin:0;padding:28px 16px;background:#f8f7f5;color:#1d1a17;font:15px/1.5 system-ui,'Segoe UI',sans-serif";
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">${element('body', look, page)}</html>`;
}

export function textOf({
  heading,
  paragraphs,
  quote,
  tables = [],
  action,
  footnote,
  footerLink,
}: Letter): string {
  const link = (given?: Link): string | undefined => given && `${given.label}: ${given.url}`;
  return [
    heading,
    ...paragraphs,
    quote?.replace(/^/gm, '> '),
    ...tables.map(({ columns, rows }) => [columns, ...rows].map((cells) => cells.join(' | ')).join('\n')),
    link(action),
    footnote,
    link(footerLink),
  ]
    .filter(Boolean)
    .join('\n\n');
}
