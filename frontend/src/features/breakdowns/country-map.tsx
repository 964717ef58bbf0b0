import type { CSSProperties, ReactElement } from 'react';
import type { Breakdown } from '../../../../shared/api/reports';
import { narrowedTo } from '../../common/dimensions/filter-list';
import { shortCount, shortMoney } from '../../common/format';
import { useFilters } from '../../common/reports/filters';
import type { Measure } from './cards';
import styles from './country-map.module.css';
import { MAP_HEIGHT, MAP_WIDTH, SHAPES } from './country-shapes';
import { RowTooltip } from './row-tooltip';

/** By the square root, or one large country would leave all others pale. */
const strength = (figure: number, most: number): string =>
  figure > 0 ? `${Math.round(20 + 80 * Math.sqrt(figure / most))}%` : '0%';

/** Countries shaded by their measure. The Country tab holds the same figures for the keyboard. */
export default function CountryMap({
  breakdown,
  measure,
}: {
  breakdown: Breakdown;
  measure: Measure;
}): ReactElement {
  const [filters, setFilters] = useFilters();
  const { currency } = breakdown;
  // The tab before may have left its answer on the screen.
  const rows = breakdown.dimension === 'country' ? breakdown.rows : [];
  const drawn = new Map(rows.filter(({ value }) => SHAPES.has(value ?? '')).map((row) => [row.value, row]));
  const most = Math.max(0, ...[...drawn.values()].map((row) => row[measure]));
  const tooSmall = rows.filter(({ value }) => value !== null && !drawn.has(value)).length;

  return (
    <figure className={styles.map} data-measure={measure}>
      <svg
        viewBox={`0 0 ${MAP_WIDTH} ${MAP_HEIGHT}`}
        role="img"
        aria-label={`Map of ${measure} by country. The Country tab lists the figures.`}
      >
        {[...SHAPES].map(([code, outline]) => {
          const row = drawn.get(code);
          return row ? (
            <RowTooltip key={code} dimension="country" row={row} currency={currency}>
              <path
                d={outline}
                data-country={code}
                style={{ '--strength': strength(row[measure], most) } as CSSProperties}
                onClick={() => setFilters(narrowedTo(filters, 'country', code))}
              />
            </RowTooltip>
          ) : (
            <path key={code} d={outline} />
          );
        })}
      </svg>
      <figcaption>
        {most > 0 ? (
          <span className={styles.scale}>
            0 <i /> {measure === 'revenue' ? shortMoney(most, currency) : shortCount(most)}
          </span>
        ) : (
          <span>No {measure} to show on the map</span>
        )}
        {tooSmall > 0 && (
          <span>{tooSmall === 1 ? '1 country is' : `${tooSmall} countries are`} too small to draw</span>
        )}
      </figcaption>
    </figure>
  );
}
