//! Where the cards of a figure stand, in pixels, for a font of fixed width.
//!
//! A tree is laid out in rows, from the leaves up: each subtree moves as close to its left
//! siblings as their outlines allow, and a parent stands midway above its children.

use super::figure::{Card, CrossEdge, Figure, Line, Stroke, Style, columns};

/// The width of a character, as a share of the font's size.
pub const ADVANCE: f64 = 0.603;
pub const PADDING: Point = Point { x: 12.0, y: 7.0 };
/// How far below its parent's row an edge turns.
const TURN: f64 = 14.0;
/// The room between a caption and its card.
pub const CAPTION_GAP: f64 = 11.0;
const SIBLING_GAP: f64 = 20.0;
pub const INDENT: f64 = 22.0;
/// In a larger graph the cross edges would be a tangle, so only those of the path are drawn.
const MAX_CROSS_EDGES: usize = 40;
/// The angles at which a cross edge may leave its card, in degrees to the left. Gentler ones come first.
const BENDS: [f64; 10] = [
    15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0, 80.0, -80.0,
];

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

pub struct Layout {
    pub cards: Vec<Rect>,
    /// For each card, the height at which the edges to its children turn.
    pub turns: Vec<f64>,
    pub curves: Vec<Curve>,
    /// How many cross edges have no curve.
    pub omitted_edges: usize,
    pub extent: Rect,
}

/// A cross edge as a cubic Bézier curve.
pub struct Curve {
    pub edge: CrossEdge,
    pub points: [Point; 4],
}

/// The size of a style's font, and the height of its lines.
pub fn metrics(style: Style) -> (f64, f64) {
    match style {
        Style::Strong | Style::Plain => (13.0, 18.0),
        Style::Board => (13.0, 15.0),
        Style::Small => (11.0, 15.0),
    }
}

pub fn text_width(lines: &[Line]) -> f64 {
    let width = |line: &Line| columns(&line.text) as f64 * metrics(line.style).0 * ADVANCE;
    lines.iter().map(width).fold(0.0, f64::max).ceil()
}

pub fn text_height(lines: &[Line]) -> f64 {
    lines.iter().map(|line| metrics(line.style).1).sum()
}

impl Rect {
    pub fn centre(&self) -> Point {
        Point {
            x: self.x + self.width / 2.0,
            y: self.y + self.height / 2.0,
        }
    }

    /// The room of a card's caption, if this is the card's own.
    pub fn above(&self, caption: &[Line]) -> Rect {
        let (width, height) = (text_width(caption), text_height(caption));
        let (x, y) = (self.centre().x - width / 2.0, self.y - CAPTION_GAP - height);
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    fn is_near(&self, Point { x, y }: Point, margin: f64) -> bool {
        let centre = self.centre();
        (x - centre.x).abs() < self.width / 2.0 + margin
            && (y - centre.y).abs() < self.height / 2.0 + margin
    }

    /// Where a ray from the centre leaves the rectangle.
    fn border(&self, angle: f64) -> Point {
        let (sin, cos) = angle.sin_cos();
        let reach = (self.width / 2.0 / cos.abs()).min(self.height / 2.0 / sin.abs());
        self.centre().moved(angle, reach + 1.0)
    }

    fn with(self, other: &Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = (self.x + self.width).max(other.x + other.width) - x;
        let height = (self.y + self.height).max(other.y + other.height) - y;
        Rect {
            x,
            y,
            width,
            height,
        }
    }
}

impl Point {
    pub fn moved(self, angle: f64, length: f64) -> Point {
        Point {
            x: self.x + length * angle.cos(),
            y: self.y + length * angle.sin(),
        }
    }
}

impl Layout {
    pub fn of(figure: &Figure) -> Layout {
        let (cards, turns) = if figure.is_outline {
            (outline(figure), Vec::new())
        } else {
            tree(figure)
        };
        let mut obstacles = cards.clone();
        for (card, rect) in figure.cards.iter().zip(&cards) {
            obstacles.extend((!card.caption.is_empty()).then(|| rect.above(&card.caption)));
        }
        // A move back to the parent at the same cost is the tree's own edge.
        let is_new = |edge: &&CrossEdge| {
            let Card {
                parent, caption, ..
            } = &figure.cards[edge.from];
            let is_back = *parent == Some(edge.to)
                && caption.first().map(|it| &it.text) == edge.label.as_ref();
            edge.stroke == Stroke::Best || !is_back && edge.from != edge.to
        };
        let edges: Vec<&CrossEdge> = figure.cross_edges.iter().filter(is_new).collect();
        let mut curves = Vec::new();
        for &edge in &edges {
            if edges.len() <= MAX_CROSS_EDGES || edge.stroke == Stroke::Best {
                let avoided = if curves.len() < MAX_CROSS_EDGES {
                    &obstacles[..]
                } else {
                    &[]
                };
                let curve = Curve::around(edge, &cards, avoided);
                let Point { x, y } = curve.at(0.5);
                obstacles.push(Rect {
                    x: x - 12.0,
                    y: y - 6.0,
                    width: 24.0,
                    height: 12.0,
                });
                curves.push(curve);
            }
        }
        for curve in &curves {
            for Point { x, y } in [0.2, 0.35, 0.65, 0.8].map(|share| curve.at(share)) {
                obstacles.push(Rect {
                    x,
                    y,
                    ..Rect::default()
                });
            }
        }
        Layout {
            extent: obstacles
                .iter()
                .fold(cards.first().copied().unwrap_or_default(), Rect::with),
            omitted_edges: edges.len() - curves.len(),
            cards,
            turns,
            curves,
        }
    }

    /// Says what the figure and its layout leave out.
    pub fn omissions(&self, figure: &Figure) -> Option<String> {
        let edges =
            "Of the moves to states that were known already, only those of the path are drawn.";
        let edges = (self.omitted_edges > 0).then_some(edges);
        let parts: Vec<&str> = figure.partial.as_deref().into_iter().chain(edges).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

impl Curve {
    /// The gentlest of the curves that pass behind the fewest obstacles.
    fn around(edge: &CrossEdge, cards: &[Rect], obstacles: &[Rect]) -> Curve {
        const SAMPLES: u32 = 24;
        let (from, to) = (cards[edge.from], cards[edge.to]);
        let curves = BENDS.map(|bend| Curve {
            edge: edge.clone(),
            points: bent(&from, &to, bend.to_radians()),
        });
        let hidden_points = |curve: &Curve| {
            let points = (2..SAMPLES - 1).map(|at| curve.at(f64::from(at) / f64::from(SAMPLES)));
            points
                .filter(|&point| obstacles.iter().any(|it| it.is_near(point, 3.0)))
                .count()
        };
        curves
            .into_iter()
            .min_by_key(hidden_points)
            .expect("there are bends")
    }

    pub fn at(&self, share: f64) -> Point {
        let rest = 1.0 - share;
        let weights = [
            rest.powi(3),
            3.0 * rest * rest * share,
            3.0 * rest * share * share,
            share.powi(3),
        ];
        let mut sum = Point::default();
        for (point, weight) in self.points.iter().zip(weights) {
            (sum.x, sum.y) = (sum.x + weight * point.x, sum.y + weight * point.y);
        }
        sum
    }
}

/// The curve that leaves and arrives at the same angle to the straight line.
fn bent(from: &Rect, to: &Rect, bend: f64) -> [Point; 4] {
    const PULL: f64 = 0.4;
    let (a, b) = (from.centre(), to.centre());
    let heading = (b.y - a.y).atan2(b.x - a.x);
    let (out, back) = (heading - bend, heading + std::f64::consts::PI + bend);
    let (start, end) = (from.border(out), to.border(back));
    let pull = PULL * (end.x - start.x).hypot(end.y - start.y);
    [start, start.moved(out, pull), end.moved(back, pull), end]
}

fn outline(figure: &Figure) -> Vec<Rect> {
    let (mut rects, depths) = (vec![Rect::default(); figure.cards.len()], figure.depths());
    let mut y = 0.0;
    for id in 0..rects.len() {
        let lines = &figure.cards[id].lines;
        let (width, height) = (INDENT + text_width(lines), text_height(lines));
        rects[id] = Rect {
            x: INDENT * depths[id] as f64,
            y,
            width,
            height,
        };
        y += height + 5.0;
    }
    rects
}

/// The left and right ends of each row of a subtree, the deepest first. `shift` adds to them all.
#[derive(Default)]
struct Contour {
    rows: Vec<(f64, f64)>,
    shift: f64,
}

impl Contour {
    /// Puts a subtree to the right of these, and gives the place of its root. The time is that of
    /// the shallower one, so a whole tree takes linear time.
    fn append(&mut self, mut next: Contour) -> f64 {
        let shared = self.rows.iter().rev().zip(next.rows.iter().rev());
        let needs =
            shared.map(|(own, other)| own.1 + self.shift + SIBLING_GAP - other.0 - next.shift);
        let place = needs.reduce(f64::max).unwrap_or(0.0);
        next.shift += place;
        if next.rows.len() > self.rows.len() {
            std::mem::swap(self, &mut next);
        }
        let by = next.shift - self.shift;
        for (own, other) in self.rows.iter_mut().rev().zip(next.rows.iter().rev()) {
            *own = (own.0.min(other.0 + by), own.1.max(other.1 + by));
        }
        place
    }
}

fn tree(figure: &Figure) -> (Vec<Rect>, Vec<f64>) {
    let size = |card: &Card| Rect {
        width: text_width(&card.lines) + 2.0 * PADDING.x,
        height: text_height(&card.lines) + 2.0 * PADDING.y,
        ..Rect::default()
    };
    let mut rects: Vec<Rect> = figure.cards.iter().map(size).collect();
    let (roots, children) = figure.children();
    let mut contours: Vec<Contour> = rects.iter().map(|_| Contour::default()).collect();
    // The middle of each card, at first measured from that of its parent.
    let mut middles = vec![0.0; rects.len()];
    let mut side_by_side = |ids: &[usize], contours: &mut [Contour]| {
        let mut all = Contour::default();
        for &id in ids {
            middles[id] = all.append(std::mem::take(&mut contours[id]));
        }
        let middle = ids.last().map_or(0.0, |&last| middles[last] / 2.0);
        ids.iter().for_each(|&id| middles[id] -= middle);
        all.shift -= middle;
        all
    };
    for (id, card) in figure.cards.iter().enumerate().rev() {
        let mut contour = side_by_side(&children[id], &mut contours);
        let half = rects[id].width.max(text_width(&card.caption)) / 2.0;
        contour
            .rows
            .push((-half - contour.shift, half - contour.shift));
        contours[id] = contour;
    }
    side_by_side(&roots, &mut contours);

    let depths = figure.depths();
    let rows = rows(figure, &rects, &depths);
    for (id, card) in figure.cards.iter().enumerate() {
        middles[id] += card.parent.map_or(0.0, |parent| middles[parent]);
        (rects[id].x, rects[id].y) = (middles[id] - rects[id].width / 2.0, rows[depths[id]].0);
    }
    (
        rects,
        depths.iter().map(|&depth| rows[depth].1 + TURN).collect(),
    )
}

/// The top and the bottom of each row of cards.
fn rows(figure: &Figure, rects: &[Rect], depths: &[usize]) -> Vec<(f64, f64)> {
    let count = depths.iter().max().map_or(0, |deepest| deepest + 1);
    let mut needs = vec![(0.0_f64, 0.0_f64); count];
    for ((card, rect), &depth) in figure.cards.iter().zip(rects).zip(depths) {
        let (caption, height) = needs[depth];
        needs[depth] = (
            caption.max(text_height(&card.caption)),
            height.max(rect.height),
        );
    }
    let mut bottom = 0.0;
    let place = |(caption, height): (f64, f64)| {
        let top = bottom + TURN + 7.0 + caption + CAPTION_GAP;
        bottom = top + height;
        (top, bottom)
    };
    needs.into_iter().map(place).collect()
}
