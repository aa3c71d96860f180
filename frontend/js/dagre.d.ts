interface DagreBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface DagreGraph {
  setGraph(options: object): void;
  setNode(id: string, size: object): void;
  setEdge(from: string, to: string, label: object): void;
  graph(): DagreBox;
  node(id: string): DagreBox;
  edge(from: string, to: string): DagreBox & { points: { x: number; y: number }[] };
}

/** Set by the bundle from the webjar, on the page of the call graph. */
declare const dagre: {
  graphlib: { Graph: new () => DagreGraph };
  layout(graph: DagreGraph): void;
};
