import fc from 'fast-check';
import { Windows } from './windows';

beforeAll(() => jest.useFakeTimers());
afterAll(() => jest.useRealTimers());

test('a count lasts exactly one window from its first use, and an idle limit keeps no timer', () => {
  const uses = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(45)), { size: 'medium' });
  fc.assert(
    fc.property(uses, (steps) => {
      const windows = new Windows(60);
      const earlier: Record<string, number[]> = {};
      for (const [key, pause] of steps) {
        jest.advanceTimersByTime(pause * 1000);
        const now = Date.now();
        const open = earlier[key]?.[0] > now - 60_000 ? earlier[key] : (earlier[key] = []);
        open.push(now);
        expect(windows.add(key, 1)).toEqual({ used: open.length, msLeft: open[0] + 60_000 - now });
      }
      jest.advanceTimersByTime(120_000);
      expect(jest.getTimerCount()).toBe(0);
    }),
    { seed: 1 },
  );
});
