// The data of docs/trace-format.md.

/** Lines and columns count from 1, in code points. */
export interface Place {
  file: string;
  /** Given only in an editor's run, for a buffer that has no file. */
  uri?: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export type Bindings = Record<string, string>;

export interface Answer {
  bindings: Bindings;
  residual: string[];
}

export interface Clause {
  text: string;
  place?: Place;
}

export interface PictureNode {
  id: number;
  parent?: number;
  place?: Place;
  clause?: number;
  variables?: Bindings;
}

interface Common<Node> {
  query: string;
  status: string;
  answers?: Answer[];
  summary: string;
  partial?: string;
  clauses?: Clause[];
  nodes: Node[];
}

export interface SldNode extends PictureNode {
  goals?: string[];
  more_goals?: number;
  via?: string;
  label?: string;
  unifier?: Bindings;
  outcome?: string;
  note?: string;
  answer?: number;
  branches?: number;
}

export interface SldPicture extends Common<SldNode> {
  kind: 'sld';
}

export interface StateNode extends PictureNode {
  state?: string;
  picture?: string;
}

export interface Costs {
  node: number;
  g?: number | string;
  h?: number | string;
  f?: number | string;
}

export interface SearchStep extends Costs {
  from?: number;
  action: string;
  round?: number;
  bound?: number | string;
  successors?: (Costs & { result: string })[];
  frontier?: Costs[];
  frontier_size?: number;
  depth_first?: boolean;
}

export interface SearchPath {
  nodes: number[];
  cost?: number | string;
  step: number;
}

export interface SearchPicture extends Common<StateNode> {
  kind: 'search';
  algorithm: string;
  observed?: boolean;
  depth_first?: boolean;
  edges?: { from: number; to: number; cost?: number | string }[];
  steps?: SearchStep[];
  paths?: SearchPath[];
}

export interface GameNode extends StateNode {
  move?: string;
  player?: string;
  alpha?: number | string;
  beta?: number | string;
  value?: number | string;
  bound?: string;
  outcome?: string;
  note?: string;
  best?: boolean;
  entered?: number;
  left?: number;
  parent_alpha?: number | string;
  parent_beta?: number | string;
}

export interface GamePicture extends Common<GameNode> {
  kind: 'game';
  algorithm: string;
  observed?: boolean;
  negamax?: boolean;
  counts?: { visited: number; pruned?: number };
}

export interface Call extends PictureNode {
  goal: string;
  results?: string[];
  more_results?: number;
  outcome: string;
  note?: string;
  entered: number;
  left?: number;
}

export interface CallsPicture extends Common<Call> {
  kind: 'calls';
}

export interface Row extends PictureNode {
  text: string;
  role: string;
  outcome?: string;
}

export interface Explanation extends Common<Row> {
  kind: 'explanation';
  verdict: string;
}

export type Picture = SldPicture | SearchPicture | GamePicture | CallsPicture | Explanation;

export function clauseOf(picture: Picture, node: PictureNode): Clause | undefined {
  return node.clause === undefined ? undefined : picture.clauses?.[node.clause];
}
