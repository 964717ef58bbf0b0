/** `THOROUGH=on` gives the costly seeded tests more seeds and runs than `npm test` has time for. */
const isThorough = process.env.THOROUGH === 'on';

export const runs = (quick: number, thorough: number) => (isThorough ? thorough : quick);

/** Cases that cover the ground of the others again, with other seeds. */
export const ifThorough = <Case>(...cases: Case[]) => (isThorough ? cases : []);
