// The layers as plain loops over one token's numbers, in float64: what the tensor code is checked against.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));
export const add = (a, b) => a.map((value, i) => value + b[i]);
export const sigmoid = (x) => 1 / (1 + Math.exp(-x));

export function softmax(scores) {
  const total = sum(scores.map(Math.exp));
  return scores.map((score) => Math.exp(score) / total);
}

export const weighted = (vectors, weights) =>
  vectors[0].map((_, i) => sum(vectors.map((vector, j) => vector[i] * weights[j])));

/** x·Φ(x), by the series Φ(x) = 1/2 + φ(x)·(x + x³/3 + x⁵/15 + …). */
function gelu(x) {
  let total = 0;
  for (let n = 0, term = x; n < 400; n++, term *= (x * x) / (2 * n + 1)) total += term;
  return x * (0.5 + (total * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI));
}

export function linear({ weight, bias }, x) {
  const products = weight.arraySync().map((row) => dot(row, x));
  return add(products, bias.arraySync());
}

export const mlp = ({ hidden, output }, x) => linear(output, linear(hidden, x).map(gelu));

export function layerNorm({ weight, bias }, x) {
  const centred = x.map((value) => value - mean(x));
  const deviation = Math.sqrt(dot(centred, centred) / x.length + 1e-5);
  const scaled = weight.arraySync().map((gain, i) => (gain * centred[i]) / deviation);
  return add(scaled, bias.arraySync());
}

/** One token attends to `tokens`, with no output projection. */
export function attention({ query, key, value }, x, tokens, heads) {
  const width = x.length / heads;
  return Array.from({ length: heads }, (_, head) => {
    const project = (params, token) => linear(params, token).slice(head * width, (head + 1) * width);
    const scores = tokens.map((token) => dot(project(query, x), project(key, token)) / Math.sqrt(width));
    const values = tokens.map((token) => project(value, token));
    return weighted(values, softmax(scores));
  }).flat();
}

/** KL between two coins. */
export function divergence(p, q) {
  const term = (a, b) => (a ? a * Math.log(a / b) : 0);
  return term(p, q) + term(1 - p, 1 - q);
}
