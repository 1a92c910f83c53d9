// The outline of a patch of floor.

/**
 * Every side of a square that has no other beside it.
 * @param {number[][]} strips Squares side by side, each strip as its x, y and length.
 */
export function edgePath(strips) {
  const sides = new Set();
  for (const [left, y, length] of strips) {
    const own = [`M${left} ${y}v1`, `M${left + length} ${y}v1`];
    for (let x = left; x < left + length; x++) own.push(`M${x} ${y}h1`, `M${x} ${y + 1}h1`);
    for (const side of own) if (!sides.delete(side)) sides.add(side);
  }
  return [...sides].join("");
}
