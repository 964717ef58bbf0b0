import { ExpandAltOutlined, InboxOutlined } from '@ant-design/icons';
import { Segmented, Tabs } from 'antd';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import type { Breakdown } from '../../../../shared/api/reports';
import { DIMENSIONS, type NamedDimension } from '../../../../shared/catalogue';
import { formatMoney } from '../../common/format';
import { ReportView } from '../../common/reports/report-view';
import { useReport, type ReportQuery } from '../../common/reports/use-report';
import { Caret } from '../../common/ui/caret';
import { ChoiceMenu } from '../../common/ui/choice-menu';
import { Notice } from '../../common/ui/notice';
import { BarList, BarListSkeleton } from './bar-list';
import styles from './breakdown-card.module.css';
import type { CardDefinition, Measure } from './cards';

const DetailsDialog = lazy(() => import('./details-dialog'));

const TOP_ROWS = 10;
const MEASURES: { value: Measure; label: string }[] = [
  { value: 'visitors', label: 'Visitors' },
  { value: 'revenue', label: 'Revenue' },
];

export function BreakdownCard({ card, query }: { card: CardDefinition; query: ReportQuery }): ReactElement {
  const [tabKey, setTabKey] = useState<string>(card.opensOn);
  const [fromMenu, setFromMenu] = useState<NamedDimension | null>(null);
  const [measure, setMeasure] = useState<Measure>('visitors');
  const [detailsOpen, setDetailsOpen] = useState(false);

  const tab = card.tabs.find(({ dimension }) => dimension === tabKey)!;
  const picked = tab.menu?.find(({ value }) => value === (fromMenu ?? tab.dimension));
  const dimension = picked?.value ?? tab.dimension;
  const report = useReport(query, ['breakdown', dimension, measure], ({ ask }) =>
    ask<Breakdown>('breakdown', { dimension, sort: measure, limit: TOP_ROWS }),
  );
  const unattributed = measure === 'revenue' && report.data?.unattributed_revenue;

  const heading =
    tab.menu && picked ? (
      <ChoiceMenu choices={tab.menu} value={dimension} onChange={setFromMenu}>
        <button type="button" className={styles.menu}>
          {picked.label} <Caret />
        </button>
      </ChoiceMenu>
    ) : (
      tab.label
    );

  const list = (
    <ReportView
      report={report}
      subject={card.title.toLowerCase()}
      skeleton={<BarListSkeleton />}
      className={styles.list}
    >
      {(breakdown) => (
        <>
          {(breakdown.rows.length > 0 || tab.menu) && (
            <BarList breakdown={breakdown} measure={measure} heading={heading} />
          )}
          {breakdown.rows.length === 0 && <Notice icon={<InboxOutlined />} title="No data for this period" />}
        </>
      )}
    </ReportView>
  );

  return (
    <section className={`panel ${styles.card}`} aria-label={card.title}>
      <header>
        <h2>{card.title}</h2>
        <Segmented
          size="small"
          aria-label="Rank by"
          options={MEASURES}
          value={measure}
          onChange={setMeasure}
        />
      </header>
      <Tabs
        size="small"
        className={styles.tabs}
        activeKey={tabKey}
        onChange={setTabKey}
        tabBarStyle={{ margin: 0 }}
        destroyOnHidden
        items={card.tabs.map(({ label, dimension: key }) => ({
          key,
          label,
          children: key === tabKey && list,
        }))}
      />
      <footer>
        <button type="button" className={styles.details} onClick={() => setDetailsOpen(true)}>
          <ExpandAltOutlined aria-hidden /> DETAILS
        </button>
        {unattributed ? (
          <span>{formatMoney(unattributed, report.data!.currency)} not linked to a visit</span>
        ) : null}
        {card.credit && (
          <a href={card.credit.href} target="_blank" rel="noreferrer">
            {card.credit.label}
          </a>
        )}
      </footer>
      <Suspense>
        {detailsOpen && (
          <DetailsDialog
            title={`${card.title}: ${picked?.label ?? DIMENSIONS[dimension].label}`}
            query={query}
            dimension={dimension}
            measure={measure}
            credit={card.credit}
            onClose={() => setDetailsOpen(false)}
          />
        )}
      </Suspense>
    </section>
  );
}
