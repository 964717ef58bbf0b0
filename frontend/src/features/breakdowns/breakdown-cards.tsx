import type { ReactElement } from 'react';
import type { ReportQuery } from '../../common/reports/use-report';
import { BreakdownCard } from './breakdown-card';
import styles from './breakdown-card.module.css';
import { CARDS } from './cards';
import { GoalsCard } from './goals-card';

export function BreakdownCards({ query }: { query: ReportQuery }): ReactElement {
  return (
    <div className={styles.grid}>
      {CARDS.map((card) => (
        <BreakdownCard key={card.title} card={card} query={query} />
      ))}
      <GoalsCard query={query} />
    </div>
  );
}
