import { Accounts1798156800000 } from './1798156800000-accounts';
import { EventLog1798156800001 } from './1798156800001-event-log';
import { Rollups1798156800002 } from './1798156800002-rollups';
import { GoalValues1798156800100 } from './1798156800100-goal-values';
import { TrackingSwitches1798156800130 } from './1798156800130-tracking-switches';
import { Segments1798156800120 } from './1798156800120-segments';
import { VisitorLookups1798156800140 } from './1798156800140-visitor-lookups';
import { Notes1798156800110 } from './1798156800110-notes';

/** A released migration is never edited: add a new one. */
export const MIGRATIONS = [
  Accounts1798156800000,
  EventLog1798156800001,
  Rollups1798156800002,
  GoalValues1798156800100,
  TrackingSwitches1798156800130,
  Segments1798156800120,
  VisitorLookups1798156800140,
  Notes1798156800110,
];
