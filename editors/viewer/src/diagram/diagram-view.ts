import { at, element, withAttributes } from '../dom';
import { iconButton } from '../icons';
import { diagramSheet } from '../image/diagram';
import type { Sheet } from '../image/sheet';
import type { Picture, PictureNode } from '../picture';
import type { Shortcut, ViewContext, View } from '../view';
import { type Measure, cardElement, measurer } from './cards';
import { centre, withCaption } from './geometry';
import { graphLayout, suitsGraphLayout } from './graph-layout';
import type { Diagram, Layout, LegendEntry, Snapshot, Size } from './model';
import { Stage } from './stage';
import { Stepper } from './stepper';
import { treeLayout } from './tree-layout';

/** A tree with more nodes or more pixels across opens folded, except for the paths to its key nodes. */
const MAX_UNFOLDED = 120;
const MAX_UNFOLDED_WIDTH = 3000;
/** A drawing that fits only at a smaller scale opens with a part in view. */
const MIN_OPENING_SCALE = 0.6;
const READING_SCALE = 0.8;
const ZOOM_STEP = 1.35;
/** The share of the screen by which a key pans. */
const PAN_SHARE = 0.3;

/** A tree or a graph, with the user's current step, selected node and folds. */
export class DiagramView implements View {
  readonly title: string;
  readonly main: HTMLElement;
  readonly footer: HTMLElement;
  readonly legend: HTMLElement[];
  readonly tools: HTMLElement[];
  readonly shortcuts: Shortcut[];
  private readonly stage: Stage;
  private readonly stepper: Stepper;
  private readonly resizeObserver = new ResizeObserver(() => this.resized());
  private readonly sizes: Size[] = [];
  /** Tells a screen reader which node the keys have reached. */
  private readonly spoken = withAttributes(element('div', 'spoken'), { 'aria-live': 'polite' });
  private cachedMeasure?: Measure;
  private cachedLayout?: Layout;
  private snapshot: Snapshot;
  private picked = 0;
  private found = new Set<number>();

  constructor(
    private readonly picture: Picture,
    private readonly diagram: Diagram,
    private readonly context: ViewContext,
  ) {
    this.stage = new Stage(diagram.forest, { pick: (id) => this.pick(id), fold: (id) => this.fold(id) });
    this.stepper = new Stepper(diagram, (step) => this.stepTo(step));
    this.snapshot = diagram.snapshot(diagram.openingStep);
    this.title = diagram.title;
    this.main = this.stage.element;
    this.main.append(this.spoken);
    this.footer = this.stepper.element;
    this.legend = diagram.legend.map(legendElement);

    const { camera } = this.stage;
    const zoomOut = { keys: ['-'], label: 'Zoom out', action: () => camera.zoomBy(1 / ZOOM_STEP) };
    const zoomIn = { keys: ['+', '='], label: 'Zoom in', action: () => camera.zoomBy(ZOOM_STEP) };
    const fit = { keys: ['f', '0'], label: 'Fit', action: () => camera.fit(this.layout.extent) };
    const fold = { keys: ['c'], label: 'Fold side branches', action: () => this.refold(() => this.foldSideBranches()) };
    const unfold = {
      keys: ['e'],
      label: 'Unfold all',
      action: () => this.refold(() => diagram.forest.foldWhere(() => false)),
    };
    const pan = (key: string, label: string, across: number, down: number): Shortcut => ({
      keys: [key],
      label,
      action: () => camera.panBy(-across * PAN_SHARE * camera.window.width, -down * PAN_SHARE * camera.window.height),
    });
    const folding = !suitsGraphLayout(diagram);
    this.tools = [
      ...(folding
        ? [iconButton('fold', fold.label, fold.action), iconButton('unfold', unfold.label, unfold.action)]
        : []),
      iconButton('minus', zoomOut.label, zoomOut.action),
      iconButton('plus', zoomIn.label, zoomIn.action),
      iconButton('fit', fit.label, fit.action),
    ];
    this.shortcuts = [
      ...this.stepper.shortcuts,
      { keys: ['ArrowUp'], label: 'Pick the parent', action: () => this.goTo(diagram.forest.parent(this.picked)) },
      {
        keys: ['ArrowDown'],
        label: 'Pick the first child',
        action: () => this.goTo(diagram.forest.children(this.picked)[0]),
      },
      { keys: ['Shift+ArrowLeft'], label: 'Pick the node to the left', action: () => this.goAlong(-1) },
      { keys: ['Shift+ArrowRight'], label: 'Pick the node to the right', action: () => this.goAlong(1) },
      { keys: ['Shift+Home'], label: 'Pick the first node of the row', action: () => this.goTo(this.row()[0]) },
      { keys: ['Shift+End'], label: 'Pick the last node of the row', action: () => this.goTo(this.row().at(-1)) },
      { keys: ['Shift+ArrowUp'], label: 'Pick the choice above', action: () => this.goToChoice('up') },
      { keys: ['Shift+ArrowDown'], label: 'Pick the choice below', action: () => this.goToChoice('down') },
      ...(folding
        ? [{ keys: ['Enter'], label: 'Fold or unfold', action: () => this.fold(this.picked) }, fold, unfold]
        : []),
      zoomIn,
      zoomOut,
      fit,
      { keys: ['z'], label: 'Zoom to the picked node', action: () => this.reveal(this.picked) },
      pan('h', 'Pan left', -1, 0),
      pan('j', 'Pan down', 0, 1),
      pan('k', 'Pan up', 0, -1),
      pan('l', 'Pan right', 1, 0),
    ];
  }

  start(): void {
    if (this.diagram.forest.size > MAX_UNFOLDED || this.layout.extent.width > MAX_UNFOLDED_WIDTH) {
      this.foldSideBranches();
      this.cachedLayout = undefined;
    }
    this.stepper.describe(this.snapshot.sentence);
    this.show();
    this.frameOpening();
    this.resizeObserver.observe(this.main);
  }

  dispose(): void {
    this.stepper.pause();
    this.resizeObserver.disconnect();
  }

  texts(): string[] {
    return this.picture.nodes.map((_, id) => this.diagram.text(id));
  }

  highlight(ids: Set<number>): void {
    this.found = ids;
    this.show();
  }

  reveal(id: number): void {
    if (!this.snapshot.tone(id)) this.stepper.jump(this.diagram.stepOf(id));
    const { camera } = this.stage;
    if (camera.transform.k < MIN_OPENING_SCALE) camera.zoomBy(READING_SCALE / camera.transform.k);
    this.goTo(id);
  }

  sheet(): Sheet {
    const { layout, snapshot, measure, diagram, stage } = this;
    const isLeftAligned = this.picture.kind === 'sld';
    return diagramSheet({
      layout,
      snapshot,
      measure,
      isLeftAligned,
      forest: diagram.forest,
      inView: stage.camera.window,
    });
  }

  private get measure(): Measure {
    return (this.cachedMeasure ??= measurer(getComputedStyle(this.main).getPropertyValue('--mono')));
  }

  private get layout(): Layout {
    if (this.cachedLayout) return this.cachedLayout;
    const size = (id: number): Size => (this.sizes[id] ??= this.measure.card(this.diagram.largest(id)));
    this.cachedLayout = suitsGraphLayout(this.diagram)
      ? graphLayout(this.diagram, size, this.main.getBoundingClientRect())
      : treeLayout(this.diagram, size);
    this.stage.camera.setZoomLimits(this.cachedLayout.extent);
    return this.cachedLayout;
  }

  private show(): void {
    this.stage.show({ layout: this.layout, snapshot: this.snapshot, picked: this.picked, found: this.found });
    this.context.showDetails(this.snapshot.details(this.picked, (id) => this.goTo(id)));
  }

  private frameOpening(): void {
    const { camera } = this.stage;
    const { extent, boxes } = this.layout;
    const root = boxes.get(0);
    camera.setZoomLimits(extent);
    if (!root || camera.scaleToFit(extent) >= MIN_OPENING_SCALE) camera.fit(extent);
    else camera.centreWithin(centre(root), extent, READING_SCALE);
    camera.isUserMoved = false;
  }

  private resized(): void {
    if (this.stage.camera.isUserMoved) this.stage.redraw();
    else this.frameOpening();
  }

  private stepTo(step: number): void {
    this.snapshot = this.diagram.snapshot(step);
    this.stepper.describe(this.snapshot.sentence);
    this.goTo(this.snapshot.focus);
  }

  private pick(id: number): void {
    this.picked = id;
    this.spoken.textContent = this.diagram.text(id);
    this.show();
    this.context.host?.pick(at<PictureNode>(this.picture.nodes, id));
  }

  /** Picks a node that may be folded away or out of view. */
  private goTo(id: number | undefined): void {
    if (id === undefined || !this.snapshot.tone(id)) return;
    const anchor = this.diagram.forest.visibleAncestor(id);
    if (this.diagram.forest.reveal(id)) this.rearrange(anchor);
    const box = this.layout.boxes.get(id);
    if (box) this.stage.camera.bringIntoView(withCaption(box), this.layout.extent);
    this.pick(id);
  }

  /** The nodes in sight that are as deep as the picked one. */
  private row(): number[] {
    const { forest } = this.diagram;
    return forest.shown().filter((id) => forest.depth(id) === forest.depth(this.picked) && this.snapshot.tone(id));
  }

  /** Follows a line of descent until it branches or ends. */
  private goToChoice(direction: 'up' | 'down'): void {
    const { forest } = this.diagram;
    const children = (id: number): number[] => forest.children(id).filter((child) => this.snapshot.tone(child));
    const next = (id: number): number | undefined => (direction === 'up' ? forest.parent(id) : children(id)[0]);
    let id = next(this.picked);
    while (id !== undefined && children(id).length === 1 && next(id) !== undefined) id = next(id);
    this.goTo(id);
  }

  private goAlong(direction: 1 | -1): void {
    const row = this.row();
    this.goTo(row[row.indexOf(this.picked) + direction]);
  }

  private fold(id: number): void {
    this.diagram.forest.toggle(id);
    this.rearrange(id);
    this.pick(id);
  }

  private foldSideBranches(): void {
    const { forest, keyNodes } = this.diagram;
    const open = forest.withAncestors([...forest.roots, ...keyNodes]);
    // A choice must be in sight, so a root's only line of descent stays open until it branches.
    for (let below = forest.children(0); below.length === 1; below = forest.children(at(below, 0)))
      open.add(at(below, 0));
    forest.foldWhere((id) => !open.has(id));
  }

  private refold(change: () => void): void {
    change();
    this.cachedLayout = undefined;
    this.picked = this.diagram.forest.visibleAncestor(this.picked);
    this.frameOpening();
    this.show();
  }

  /** Lays the tree out again, and keeps one node where it is on the screen. */
  private rearrange(anchor: number): void {
    const before = this.layout.boxes.get(anchor);
    this.cachedLayout = undefined;
    const after = this.layout.boxes.get(anchor);
    if (before && after) this.stage.camera.panBy(before.x - after.x, before.y - after.y);
  }
}

function legendElement(entry: LegendEntry): HTMLElement {
  const sample =
    'tone' in entry
      ? cardElement({ ...entry, lines: [] })
      : element('span', 'stroke' in entry ? `rule ${entry.stroke}` : 'frame');
  return element('li', '', sample, entry.label);
}
