/** One way to ignore case, for both engines. Left alone, they differ on Turkish İ and the Greek final sigma. */
export const folded = (text: string): string => text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');

export const foldedSql = (text: string): string => `replace(lower(${text}), 'ς', 'σ')`;
