import { select } from 'd3-selection';
import { type ZoomTransform, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { centre, clamp, contains, grown } from './geometry';
import type { Point, Rect } from './model';

const MARGIN = 28;
const MAX_SCALE = 3;
const MAX_FIT_SCALE = 1.2;

/** Which part of the drawing is in view. Dragging pans, and the wheel or a pinch zooms. */
export class Camera {
  /** Whether the camera has moved since the view last cleared this flag, so that a resize must not reframe it. */
  isUserMoved = false;
  private readonly behaviour = zoom<HTMLElement, unknown>().clickDistance(4);

  constructor(
    private readonly surface: HTMLElement,
    moved: () => void,
  ) {
    this.behaviour.on('zoom', () => {
      this.isUserMoved = true;
      moved();
    });
    select(surface).call(this.behaviour).on('dblclick.zoom', null);
  }

  get transform(): ZoomTransform {
    return zoomTransform(this.surface);
  }

  /** The part of the drawing that is in view. */
  get window(): Rect {
    const { x, y, k } = this.transform;
    return { x: -x / k, y: -y / k, width: this.surface.clientWidth / k, height: this.surface.clientHeight / k };
  }

  scaleToFit(extent: Rect): number {
    const room = (length: number): number => Math.max(length - 2 * MARGIN, length / 2, 1);
    return Math.min(
      MAX_FIT_SCALE,
      room(this.surface.clientWidth) / extent.width,
      room(this.surface.clientHeight) / extent.height,
    );
  }

  setZoomLimits(extent: Rect): void {
    this.behaviour.scaleExtent([Math.min(0.2, this.scaleToFit(extent)), MAX_SCALE]);
  }

  fit(extent: Rect): void {
    this.centreOn(centre(extent), this.scaleToFit(extent));
  }

  centreOn({ x, y }: Point, scale = this.transform.k): void {
    const moved = zoomIdentity
      .translate(this.surface.clientWidth / 2, this.surface.clientHeight / 2)
      .scale(scale)
      .translate(-x, -y);
    this.behaviour.transform(select(this.surface), moved);
  }

  /** Centres on a point, but shows no more empty space around `extent` than it must. */
  centreWithin(point: Point, extent: Rect, scale: number): void {
    const along = (wanted: number, start: number, length: number, pixels: number): number => {
      const half = (pixels / 2 - MARGIN) / scale;
      return length <= 2 * half ? start + length / 2 : clamp(wanted, start + half, start + length - half);
    };
    const { clientWidth, clientHeight } = this.surface;
    this.centreOn(
      {
        x: along(point.x, extent.x, extent.width, clientWidth),
        y: along(point.y, extent.y, extent.height, clientHeight),
      },
      scale,
    );
  }

  bringIntoView(target: Rect, extent: Rect): void {
    const { k } = this.transform;
    if (!contains(this.window, grown(target, 12 / k))) this.centreWithin(centre(target), extent, k);
  }

  panBy(x: number, y: number): void {
    this.behaviour.translateBy(select(this.surface), x, y);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.surface), factor);
  }
}
