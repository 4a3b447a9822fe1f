// Compares JSON values. The order of keys says nothing: PostgreSQL gives them back in its own.

export function same(one, other) {
  if (one === null || other === null || typeof one !== "object" || typeof other !== "object") return one === other;
  return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
}
