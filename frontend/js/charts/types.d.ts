import type { Chart as ChartJs, ChartConfiguration } from "chart.js";

/** A chart as the server's Chart record describes it. */
export interface Spec {
  kind: "bars" | "columns" | "scatter" | "stacked" | "line";
  x_title: string;
  y_title: string;
  logarithmic: boolean;
  columns: string[];
  marks: Mark[];
  bands: { from: number; to: number; label: string }[];
  dividers: { before: number; label: string }[];
}

export interface Mark {
  label: string;
  short_label: string;
  values: number[];
  tone: string;
  link: string | null;
  cells: string[];
}

export type Config = ChartConfiguration<"bar" | "line" | "scatter">;

declare global {
  /** Set by the bundle from the webjar. */
  const Chart: typeof ChartJs;
}
