import { Accounts1798156800000 } from './1798156800000-accounts';
import { EventLog1798156800001 } from './1798156800001-event-log';
import { Rollups1798156800002 } from './1798156800002-rollups';
import { GoalValues1798156800100 } from './1798156800100-goal-values';
import { TrackingSwitches1798156800130 } from './1798156800130-tracking-switches';
import { Segments1798156800120 } from './1798156800120-segments';
import { VisitorLookups1798156800140 } from './1798156800140-visitor-lookups';
import { Notes1798156800110 } from './1798156800110-notes';
import { PeopleAndMail1798156800200 } from './1798156800200-people-and-mail';
import { Profiles1798156800210 } from './1798156800210-profiles';
import { TeamsAndSharing1798156800220 } from './1798156800220-teams-and-sharing';
import { SiteSettings1798156800230 } from './1798156800230-site-settings';
import { Removal1798156800240 } from './1798156800240-removal';
import { RatesAndSpend1798156800250 } from './1798156800250-rates-and-spend';
import { Ledger1798156800260 } from './1798156800260-ledger';
import { Providers1798156800270 } from './1798156800270-providers';
import { Funnels1798156800280 } from './1798156800280-funnels';
import { Integrations1798156800290 } from './1798156800290-integrations';
import { Alerts1798156800300 } from './1798156800300-alerts';
import { OperatorConsole1798156800400 } from './1798156800400-operator-console';
import { Replays1798156800410 } from './1798156800410-replays';
import { Backups1798156800420 } from './1798156800420-backups';
import { SeveralMachines1798156800430 } from './1798156800430-several-machines';
import { Billing1798156800440 } from './1798156800440-billing';
import { Messages1798156800450 } from './1798156800450-messages';
import { Imports1798156800460 } from './1798156800460-imports';
import { OtherTrackers1798156800470 } from './1798156800470-other-trackers';
import { TestTools1798156800480 } from './1798156800480-test-tools';
import { Archives1798156800490 } from './1798156800490-archives';
import { BusySites1798156800500 } from './1798156800500-busy-sites';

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
  PeopleAndMail1798156800200,
  Profiles1798156800210,
  TeamsAndSharing1798156800220,
  SiteSettings1798156800230,
  Removal1798156800240,
  RatesAndSpend1798156800250,
  Ledger1798156800260,
  Providers1798156800270,
  Funnels1798156800280,
  Integrations1798156800290,
  Alerts1798156800300,
  OperatorConsole1798156800400,
  Replays1798156800410,
  Backups1798156800420,
  SeveralMachines1798156800430,
  Billing1798156800440,
  Messages1798156800450,
  Imports1798156800460,
  OtherTrackers1798156800470,
  TestTools1798156800480,
  Archives1798156800490,
  BusySites1798156800500,
];
