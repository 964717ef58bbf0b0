// The server under `npm run dev`. It stops when that command ends, however it ends.
import { loadBuilt } from './script.mjs';

process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
loadBuilt('services/cli/main.js');
