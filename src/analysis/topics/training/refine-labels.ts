/**
 * Autofill labels say what a browser would put in a field, which is coarser than a topic: a repeated
 * email is an email, and a lone "Name" a first name. Where a field's own words tell more, the finer
 * topic goes first, so that training does not learn to ignore them.
 */
export function refineLabels(
  accepted: readonly string[],
  strengthOf: (concept: string) => number,
  hasLastName: boolean,
): readonly string[] {
  const [best] = accepted;
  if (best === 'first-name' && !hasLastName && strengthOf(best) < 1) return ['full-name', ...accepted];

  const repeated = `${best}-confirmation`;
  const isRepeated = accepted.includes(repeated) && strengthOf('confirm') + strengthOf(repeated) > 0;
  return isRepeated ? [repeated] : accepted;
}
