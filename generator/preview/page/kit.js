// The server's state, arranged for looking things up.

// Each gets an id that stays the same from save to save.
export function identified(findings) {
  const seen = new Map();
  return findings.map((finding) => {
    const words = `${finding.piece} ${finding.place} ${finding.message}`;
    seen.set(words, (seen.get(words) ?? 0) + 1);
    return { ...finding, id: `${words} ${seen.get(words)}` };
  });
}

export function kitOf({ kit, news, findings }) {
  const pieces = new Map();
  for (const { name, pieces: own } of kit.components) {
    for (const piece of own) pieces.set(piece.id, Object.assign(piece, { heading: name, findings: [] }));
  }
  for (const finding of identified(findings)) pieces.get(finding.piece)?.findings.push(finding);
  const changes = new Map((news ?? []).filter(({ id }) => id).map((each) => [each.id, each]));
  return { ...kit, pieces, changes };
}

// A piece's id comes from its name. This is the id that it has after a save.
export function successor(id, before, after) {
  const renamed = [...after.changes.values()].find((each) => each.oldId === id && !before.pieces.has(each.id));
  if (renamed || after.pieces.has(id)) return renamed?.id ?? id;
  const place = before.pieces.get(id)?.place;
  const inItsRow = [...after.pieces.values()].find((each) => each.place === place && !before.pieces.has(each.id));
  return inItsRow?.id ?? id;
}
