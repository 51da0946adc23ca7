import { at } from './dom';
import type { PictureNode } from './picture';

/**
 * The nodes of a picture as trees that fold. A parent always comes before its children, so every
 * walk is a loop over ids, and no depth can overflow the stack.
 */
export class Forest {
  readonly roots: number[] = [];
  private readonly childLists: number[][];
  private readonly depths: Int32Array;
  private readonly sizes: Int32Array;
  private readonly folded = new Set<number>();

  constructor(private readonly nodes: PictureNode[]) {
    this.childLists = nodes.map(() => []);
    this.depths = new Int32Array(nodes.length);
    this.sizes = new Int32Array(nodes.length);
    nodes.forEach(({ parent }, id) => {
      if (parent === undefined) {
        this.roots.push(id);
        return;
      }
      if (!(parent < id)) throw new RangeError(`node ${id} comes before its parent`);
      at(this.childLists, parent).push(id);
      this.depths[id] = this.depth(parent) + 1;
    });
    for (let id = nodes.length - 1; id >= 0; id--) {
      const parent = this.parent(id);
      if (parent !== undefined) this.sizes[parent] = this.descendants(parent) + this.descendants(id) + 1;
    }
  }

  get size(): number {
    return this.nodes.length;
  }

  parent(id: number): number | undefined {
    return at(this.nodes, id).parent;
  }

  children(id: number): number[] {
    return at(this.childLists, id);
  }

  openChildren(id: number): number[] {
    return this.folded.has(id) ? [] : this.children(id);
  }

  depth(id: number): number {
    return at(this.depths, id);
  }

  descendants(id: number): number {
    return at(this.sizes, id);
  }

  /** How many of a node's descendants pass a test. */
  countBelow(id: number, test: (id: number) => boolean): number {
    let count = 0;
    const waiting = [id];
    for (let above = waiting.pop(); above !== undefined; above = waiting.pop()) {
      for (const child of this.children(above)) {
        if (test(child)) count++;
        waiting.push(child);
      }
    }
    return count;
  }

  isFolded(id: number): boolean {
    return this.folded.has(id);
  }

  toggle(id: number): void {
    if (!this.folded.delete(id) && this.children(id).length > 0) this.folded.add(id);
  }

  /** Folds just the inner nodes that pass the test. */
  foldWhere(test: (id: number) => boolean): void {
    this.folded.clear();
    for (let id = 0; id < this.size; id++) if (test(id)) this.toggle(id);
  }

  /** Unfolds whatever hides a node, and tells whether anything did. */
  reveal(id: number): boolean {
    const before = this.folded.size;
    for (let above = this.parent(id); above !== undefined; above = this.parent(above)) this.folded.delete(above);
    return this.folded.size < before;
  }

  /** The node itself, or else the outermost folded ancestor that hides it. */
  visibleAncestor(id: number): number {
    let shown = id;
    for (let above = this.parent(id); above !== undefined; above = this.parent(above)) {
      if (this.folded.has(above)) shown = above;
    }
    return shown;
  }

  /** The nodes that no fold hides, in reading order. */
  shown(): number[] {
    const order: number[] = [];
    const waiting = this.roots.toReversed();
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      order.push(id);
      for (const child of this.openChildren(id).toReversed()) waiting.push(child);
    }
    return order;
  }

  /** The given nodes and everything above them. */
  withAncestors(ids: Iterable<number>): Set<number> {
    const found = new Set<number>();
    for (const start of ids) {
      for (let id: number | undefined = start; id !== undefined && !found.has(id); id = this.parent(id)) found.add(id);
    }
    return found;
  }
}
