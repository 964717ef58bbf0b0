import { availableParallelism, cpus, totalmem } from 'node:os';

export const machine = (redis?: string): string =>
  `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB of memory, ` +
  `Node ${process.version}, queue in ${redis ? 'Redis' : 'Postgres'}`;
