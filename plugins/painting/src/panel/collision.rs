//! The page on which a tile's collision shapes are drawn.

use maquette_drafting::overlay::{ADDING, REACH};
use maquette_sdk::canvas::{Canvas, CanvasPointer, Framing, Ink, corners};
use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Object as Figure, Shape, TileId};

use super::edits::Edits;
use super::{Shown, advise, bar, icon_button};
use crate::art::{Batch, CHOSEN, SHADOW};
use crate::making::tile_record;

/// What a drag that starts on no handle draws.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Pen {
    #[default]
    Rectangle,
    Ellipse,
    Polygon,
}

const PENS: [(Pen, &str, &str); 3] = [
    (Pen::Rectangle, "rectangle", "Draw a rectangle"),
    (Pen::Ellipse, "circle", "Draw an ellipse"),
    (Pen::Polygon, "polygon", "Draw a polygon"),
];

#[derive(Clone, Copy)]
enum Hold {
    /// A new shape, from a corner.
    New(DVec2),
    /// The whole of the chosen shape, by a point.
    Body(DVec2),
    /// One of its handles.
    Handle(usize),
}

#[derive(Default)]
pub struct Collision {
    /// The tileset and tile that the rest is about.
    subject: Option<(Id, TileId)>,
    pen: Pen,
    chosen: Option<usize>,
    hold: Option<Hold>,
    /// The corners so far of a polygon that is being drawn.
    corners: Vec<DVec2>,
}

/// `place` takes the tile's pixels to the canvas.
pub fn draw(canvas: Canvas<'_>, figure: &Figure, colour: Colour, place: impl Fn(DVec2) -> DVec2) {
    let (points, ink) = (figure.placed_outline().into_iter().map(place).collect::<Vec<_>>(), Ink::line(colour, 1.5));
    match (&figure.shape, &points[..]) {
        (_, [point]) => canvas.dot(*point, 3.0, ink),
        (Shape::Polyline(_), _) => canvas.line(&points, ink),
        _ => canvas.polygon(&points, ink.filled(colour.with_alpha(0.3))),
    }
}

fn turn(figure: &Figure) -> DVec2 {
    DVec2::from_angle(figure.rotation.to_radians())
}

fn handles(figure: &Figure) -> Vec<DVec2> {
    match figure.shape {
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Point => figure.placed_outline(),
        _ => corners(DVec2::ZERO, figure.size).map(|corner| figure.position + turn(figure).rotate(corner)).into(),
    }
}

fn with_handle_at(figure: &Figure, handle: usize, to: DVec2) -> Figure {
    let (mut moved, own) = (figure.clone(), (turn(figure) * DVec2::new(1.0, -1.0)).rotate(to - figure.position));
    match &mut moved.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => {
            points.iter_mut().skip(handle).take(1).for_each(|at| *at = own)
        }
        Shape::Point => moved.position = to,
        _ => {
            let fixed = corners(DVec2::ZERO, figure.size)[(handle + 2) % 4];
            moved.position += turn(figure).rotate(fixed.min(own));
            moved.size = (own - fixed).abs().max(DVec2::ONE);
        }
    }
    moved
}

fn covers(figure: &Figure, point: DVec2, reach: f64) -> bool {
    let outline = figure.placed_outline();
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = sides.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossings.count() % 2 == 1 || handles(figure).iter().any(|handle| handle.distance(point) <= reach)
}

impl Collision {
    /// It shows the first of the picked tiles. A button acts on all of them.
    pub fn show(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits, tile: TileId) -> Result {
        if self.subject != Some((shown.id, tile)) {
            *self = Self { subject: Some((shown.id, tile)), pen: self.pen, ..Self::default() };
        }
        let (editor, size) = (ui.editor(), shown.tileset.size_of(tile));
        let figures = shown.tileset.tiles.get(&tile).map(|own| own.collision.clone()).unwrap_or_default();
        let write =
            |tile, figures: Vec<Figure>| tile_record(editor, shown.id, tile)?.set("collision", figures.to_value());
        self.chosen = self.chosen.filter(|chosen| *chosen < figures.len());
        let (chosen, Self { pen, corners, .. }) = (self.chosen, &mut *self);
        let pens = |ui: &mut Ui<'_>| {
            for (one, icon, name) in PENS {
                if ui.button(Widget::default().id(name).icon(icon).tooltip(name).selected(*pen == one)).clicked() {
                    (*pen, *corners) = (one, Vec::new());
                }
            }
            if ui.button(Widget::new("Whole tile").tooltip("Makes all of each picked tile solid")).clicked() {
                let whole = |&tile: &TileId| {
                    write(tile, vec![Figure { size: shown.tileset.size_of(tile), ..Figure::default() }])
                };
                editor.transact("Make tiles solid", || shown.picked.iter().try_for_each(whole))?;
            }
            Ok(())
        };
        bar(ui, "pens", pens, |ui| {
            let name = if chosen.is_some() { "Delete the shape" } else { "Delete the picked tiles' shapes" };
            let is_solid = |tile: &&TileId| shown.tileset.tiles.get(tile).is_some_and(|own| !own.collision.is_empty());
            let solid: Vec<_> = shown.picked.iter().filter(is_solid).collect();
            if !(icon_button(ui, "trash", name, !solid.is_empty()) | (chosen.is_some() && ui.key_pressed("Delete"))) {
                return Ok(());
            }
            editor.transact("Delete collision shapes", || match chosen {
                Some(chosen) => write(tile, [&figures[..chosen], &figures[chosen + 1..]].concat()),
                None => solid.into_iter().try_for_each(|tile| write(*tile, Vec::new())),
            })
        })?;
        let (key, mut outcome) = (format!("{} {}", shown.id, tile.0), None);
        let framing = Framing::around(size * -0.1, size * 1.1).height(190.0).movable();
        ui.canvas(Widget::new("Collision shapes").id(&key), framing, |canvas| {
            canvas.rectangle(DVec2::ZERO, size, Ink::fill(Colour::hex(0x808890).with_alpha(0.25)));
            let mut batch = Batch::new(shown.tileset);
            batch.add(tile, Some);
            batch.draw(canvas, Colour::WHITE);
            let (mut drafts, reach) = (figures.clone(), REACH / canvas.zoom().x);
            if canvas.pointer().is_some_and(|pointer| self.point(pointer, &mut drafts, size, reach))
                && drafts != figures
            {
                outcome = Some(drafts.clone());
            }
            self.draw(canvas, &drafts, size);
            Ok(())
        })?;
        outcome.map_or(Ok(()), |new| editor.transact("Draw collision shape", || write(tile, new)))?;
        match self.chosen.and_then(|chosen| Some((chosen, figures.get(chosen)?))) {
            Some((chosen, figure)) => {
                let class = Property::text("class", "").help("What the shape is to the game, such as one-way");
                edits.field(ui, &class, &figure.about.class, |new| {
                    let mut figures = figures.clone();
                    figures[chosen].about.class = new;
                    write(tile, figures)
                })?;
            }
            None if self.pen == Pen::Polygon => advise(ui, "Click each corner, and then the first again."),
            None => advise(ui, "Drag on the tile to draw. Click a shape to change it."),
        }
        Ok(())
    }

    /// Changes `figures` as the pointer says, and tells whether that is to be kept.
    fn point(&mut self, pointer: CanvasPointer, figures: &mut Vec<Figure>, size: DVec2, reach: f64) -> bool {
        let (at, exact) = (snapped(pointer, size), pointer.position);
        if pointer.right {
            (self.hold, self.chosen) = (None, None);
            self.corners.truncate(self.corners.len().saturating_sub(pointer.pressed.into()));
            return false;
        }
        if pointer.pressed {
            let present = self.chosen.and_then(|chosen| figures.get(chosen));
            let handle = present.and_then(|one| handles(one).iter().position(|handle| handle.distance(exact) <= reach));
            let body = present.is_some_and(|one| covers(one, exact, reach)).then_some(Hold::Body(at));
            self.hold = Some(handle.map(Hold::Handle).or(body).unwrap_or(Hold::New(at)));
        }
        let hold = if pointer.down { self.hold } else { self.hold.take() };
        match (hold, self.chosen.and_then(|chosen| figures.get_mut(chosen))) {
            (Some(Hold::Handle(handle)), Some(figure)) => *figure = with_handle_at(figure, handle, at),
            (Some(Hold::Body(from)), Some(figure)) => figure.position += at - from,
            (Some(Hold::New(from)), _) if self.pen != Pen::Polygon && (at - from).abs().min_element() > 0.0 => {
                let shape = if self.pen == Pen::Ellipse { Shape::Ellipse } else { Shape::Rectangle };
                figures.push(Figure { position: from.min(at), size: (at - from).abs(), shape, ..Figure::default() });
                self.chosen = (!pointer.down).then(|| figures.len() - 1);
            }
            (Some(Hold::New(_)), _) if !pointer.down => self.click(at, exact, figures, reach),
            _ => {}
        }
        !pointer.down
    }

    /// It chooses a shape, or else adds a corner to a polygon, or closes it.
    fn click(&mut self, at: DVec2, exact: DVec2, figures: &mut Vec<Figure>, reach: f64) {
        self.chosen = figures.iter().rposition(|one| self.corners.is_empty() && covers(one, exact, 0.0));
        match self.corners[..] {
            _ if self.chosen.is_some() || self.pen != Pen::Polygon => {}
            [first, _, .., last] if first.distance(exact) <= reach || at == first || at == last => {
                let points = self.corners.drain(..).map(|corner| corner - first).collect();
                figures.push(Figure { position: first, shape: Shape::Polygon(points), ..Figure::default() });
                self.chosen = Some(figures.len() - 1);
            }
            _ => self.corners.extend((self.corners.last() != Some(&at)).then_some(at)),
        }
    }

    fn draw(&self, canvas: Canvas<'_>, figures: &[Figure], size: DVec2) {
        let grip = Ink::line(SHADOW, 1.0).filled(CHOSEN);
        for (index, figure) in figures.iter().enumerate() {
            let is_chosen = self.chosen == Some(index);
            draw(canvas, figure, if is_chosen { CHOSEN } else { ADDING }, |pixel| pixel);
            handles(figure).into_iter().filter(|_| is_chosen).for_each(|handle| canvas.dot(handle, 4.0, grip));
        }
        let next = canvas.pointer().map(|pointer| snapped(pointer, size));
        let line: Vec<DVec2> = self.corners.iter().copied().chain(next).collect();
        canvas.line(&line, Ink::line(CHOSEN, 1.5));
        line.iter().for_each(|corner| canvas.dot(*corner, 2.5, grip));
    }
}

/// On a whole pixel of the tile, or with Ctrl anywhere.
fn snapped(pointer: CanvasPointer, size: DVec2) -> DVec2 {
    if pointer.ctrl {
        (pointer.position * 100.0).round() / 100.0
    } else {
        pointer.position.round().clamp(DVec2::ZERO, size)
    }
}
