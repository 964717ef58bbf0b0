/** A Markdown table, or none if it has no rows. */
export function table(heads: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return rows.length > 0
    ? [[line(heads), `|${'---|'.repeat(heads.length)}`, ...rows.map(line)].join('\n')]
    : [];
}
