/** The `screen` dimension. */

const LARGEST_SIDE = 100_000;
const isSide = (pixels: number): boolean => pixels > 0 && pixels <= LARGEST_SIDE;

export function readScreen(width: number | null, height: number | null): string | null {
  const across = Math.round(width ?? 0);
  const down = Math.round(height ?? 0);
  return isSide(across) && isSide(down) ? `${across}x${down}` : null;
}
