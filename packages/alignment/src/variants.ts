export interface AlignmentVariant {
  /** Whether the regular head learns the labels on the last state, and on the table's states. */
  regular: ('last' | 'table')[];
  /** Whether the adversarial head agrees with its target or opposes it, in each view. */
  adversarial?: Record<'last' | 'table', 'agree' | 'oppose'>;
}

/** The rows of LKA's Table 4, as (last state; table states): f is the regular head, f′ the adversarial, ↑ flipped. */
export const ALIGNMENT_VARIANTS = {
  /** (f; –) */
  'last-only': { regular: ['last'] },
  /** (–; f) */
  'table-only': { regular: ['table'] },
  /** (f; f) */
  'one-head': { regular: ['last', 'table'] },
  /** (f f′; f′) */
  'both-agree': { regular: ['last'], adversarial: { last: 'agree', table: 'agree' } },
  /** (f ↑f′; ↑f′) */
  'both-oppose': { regular: ['last'], adversarial: { last: 'oppose', table: 'oppose' } },
  /** (f ↑f′; f′) */
  swapped: { regular: ['last'], adversarial: { last: 'oppose', table: 'agree' } },
  /** (f f′; ↑f′), which is LKA. */
  dual: { regular: ['last'], adversarial: { last: 'agree', table: 'oppose' } },
} satisfies Record<string, AlignmentVariant>;

export type AlignmentKind = keyof typeof ALIGNMENT_VARIANTS;
