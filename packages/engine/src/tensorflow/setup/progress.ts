/** A step has begun or advanced. Steps of a known size count bytes. */
export interface Progress {
  step: string;
  bytes?: number;
  total?: number;
}

export type OnProgress = (progress: Progress) => void;
