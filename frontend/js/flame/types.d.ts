/** A graph as the server's FlameGraph record describes it. */
export interface Answer {
  functions: FlameFunction[];
  frames: Row[];
  trail: Row[];
  matched: string | null;
}

export interface FlameFunction {
  name: string;
  label: string;
  colour: number;
  own: boolean;
  link: string | null;
  source_link: string | null;
}

type Row = [of: number, row: number, left: number, width: number, figures: string, zoom: string | null, change: string | null, matched: number];

export interface Frame {
  /** Missing for a rest, which stands for `joined` frames that are too narrow or too deep. */
  of?: FlameFunction;
  joined: number;
  row: number;
  left: number;
  width: number;
  figures: string;
  zoom: string | null;
  change: string | null;
  matched: number;
}

/** A part of a graph's width, in fractions. */
export interface Span {
  from: number;
  to: number;
}
