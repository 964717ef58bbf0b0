import fc from 'fast-check';
import { KPIS, layoutOf, MAX_PINNED, withMoved, withPinToggled } from './kpi-layout';

test('whatever was saved and whatever is done, every KPI stands once and at most six are pinned', () => {
  const kpi = fc.constantFrom(...KPIS);
  const saved = fc.option(fc.array(fc.oneof(kpi, fc.string()), { maxLength: 30, size: 'max' }));
  fc.assert(
    fc.property(saved, saved, fc.array(fc.tuple(kpi, fc.option(kpi, { freq: 2 }))), (pins, order, steps) => {
      let layout = layoutOf(pins, order);
      for (const [one, target] of steps)
        layout = target ? withMoved(layout, one, target) : withPinToggled(layout, one);
      const all = [...layout.pinned, ...layout.others];
      expect(all.toSorted()).toEqual(KPIS.toSorted());
      expect(layout.pinned.length).toBeLessThanOrEqual(MAX_PINNED);
      expect(layoutOf(layout.pinned, all)).toEqual(layout);
    }),
    { seed: 4 },
  );
});
