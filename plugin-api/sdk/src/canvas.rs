//! Flat drawing, in a window's canvas or over a viewport. Y is down.

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, colour_or_zero};
use maquette_model::Colour;
use maquette_model::glam::DVec2;

use crate::call::{Context, lend};
use crate::{Editor, Result};

/// How much room a canvas takes, and what it shows until the designer moves it.
#[derive(Clone, Copy)]
pub struct Framing(pub(crate) MqFraming);

impl Framing {
    /// Its units are points from its top left corner.
    pub fn points() -> Self {
        Self::around(DVec2::ZERO, DVec2::ZERO)
    }

    /// It shows all of this box, in the middle.
    pub fn around(min: DVec2, max: DVec2) -> Self {
        Self(MqFraming {
            size: size_of::<MqFraming>() as u32,
            flags: 0,
            bounds: [min.x, min.y, max.x, max.y],
            height: 0.0,
        })
    }

    /// In points. Without one it fills the room that is left.
    pub fn height(self, height: f64) -> Self {
        Self(MqFraming { height, ..self.0 })
    }

    /// The wheel scrolls it, the wheel with Ctrl zooms, and the middle button pans.
    pub fn movable(self) -> Self {
        self.with(MQ_FRAMING_MOVABLE)
    }

    /// The box fills its width, from the top down, however tall it is.
    pub fn fit_width(self) -> Self {
        self.with(MQ_FRAMING_FIT_WIDTH)
    }

    /// The box fills it both ways, as a timeline does, and zooming acts on X alone.
    pub fn stretched(self) -> Self {
        self.with(MQ_FRAMING_STRETCHED)
    }

    fn with(self, flag: u32) -> Self {
        Self(MqFraming { flags: self.0.flags | flag, ..self.0 })
    }
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy)]
pub struct Ink(MqInk);

impl Ink {
    /// With no outline.
    pub fn fill(colour: Colour) -> Self {
        Self::line(Colour([0.0; 4]), 0.0).filled(colour)
    }

    /// With no fill. `width` is in points, at any zoom.
    pub fn line(colour: Colour, width: f64) -> Self {
        Self(MqInk { size: size_of::<MqInk>() as u32, fill_colour: [0.0; 4], line_colour: colour.0, line_width: width })
    }

    /// The same outline, and a fill.
    pub fn filled(self, colour: Colour) -> Self {
        Self(MqInk { fill_colour: colour.0, ..self.0 })
    }
}

/// An image to draw parts of. Its pixels stay crisp unless it is [smooth](Self::smooth).
#[derive(Clone, Copy, Default)]
pub struct Picture<'a> {
    asset: &'a str,
    width: u32,
    rgba: &'a [u8],
    flags: u32,
    tint: Option<Colour>,
}

impl<'a> Picture<'a> {
    /// An image asset, which is chequered if it cannot be read.
    pub fn asset(asset: &'a str) -> Self {
        Self { asset, ..Self::default() }
    }

    /// Four bytes for each pixel, top row first. They are uploaded again only when they differ.
    pub fn pixels(width: u32, rgba: &'a [u8]) -> Self {
        Self { width, rgba, ..Self::default() }
    }

    /// Blends its pixels when it is magnified.
    pub fn smooth(self) -> Self {
        Self { flags: self.flags | MQ_PICTURE_SMOOTH, ..self }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Colour) -> Self {
        Self { tint: Some(tint), ..self }
    }
}

/// A part of a picture, and where it goes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Patch(MqPatch);

impl Patch {
    /// The whole picture, upright in a box.
    pub fn new(min: DVec2, max: DVec2) -> Self {
        Self::between(corners(min, max))
    }

    /// The whole picture, with its top left, top right, bottom right and bottom left corners at these places.
    pub fn between([a, b, c, d]: [DVec2; 4]) -> Self {
        Self(MqPatch { source: [0.0; 4], corners: [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y] })
    }

    /// Only this box of the picture, in pixels.
    pub fn of(self, min: DVec2, max: DVec2) -> Self {
        Self(MqPatch { source: [min.x, min.y, max.x, max.y], ..self.0 })
    }
}

/// A box's top left, top right, bottom right and bottom left corners.
pub fn corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// The pointer over a canvas, or captured by it up to and including the frame on which its button comes up.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct CanvasPointer {
    /// In the canvas's units.
    pub position: DVec2,
    /// Whether the button is down.
    pub down: bool,
    /// Whether it went down on this frame.
    pub pressed: bool,
    /// Whether that button is the right one, and not the left.
    pub right: bool,
    /// Whether the press is the second of a double click.
    pub double: bool,
    /// Cmd on a Mac.
    pub ctrl: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Alt is down.
    pub alt: bool,
}

/// A place to draw on one frame. What is drawn later covers what was drawn before.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub(crate) ctx: Context<'a>,
    pub(crate) view: MqCanvasView,
}

// SAFETY, for every call below: the context is valid, whatever is lent to the call outlasts it, a `DVec2` is two
// numbers, and a `Patch` is an `MqPatch`.
#[expect(clippy::undocumented_unsafe_blocks, reason = "one comment covers them")]
impl<'a> Canvas<'a> {
    /// The editor and its scene.
    pub fn editor(self) -> Editor<'a> {
        Editor(self.ctx)
    }

    /// In points.
    pub fn size(self) -> DVec2 {
        self.view.extent.into()
    }

    /// How many points a unit covers, across and down.
    pub fn zoom(self) -> DVec2 {
        self.view.zoom.into()
    }

    /// The places at its top left and bottom right corners.
    pub fn visible(self) -> [DVec2; 2] {
        let corner = DVec2::from(self.view.corner);
        [corner, corner + self.size() / self.zoom()]
    }

    /// The pointer, if it is this canvas's to use.
    pub fn pointer(self) -> Option<CanvasPointer> {
        let has = |flag: u32| self.view.pointer_flags & flag != 0;
        has(MQ_POINTER_HERE).then(|| CanvasPointer {
            position: self.view.pointer.into(),
            down: has(MQ_POINTER_DOWN),
            pressed: has(MQ_POINTER_PRESSED),
            right: has(MQ_POINTER_RIGHT),
            double: has(MQ_POINTER_DOUBLE),
            ctrl: has(MQ_POINTER_CTRL),
            shift: has(MQ_POINTER_SHIFT),
            alt: has(MQ_POINTER_ALT),
        })
    }

    /// A line through the points.
    pub fn line(self, points: &[DVec2], ink: Ink) {
        self.draw(|table| unsafe { (table.line)(self.ctx.raw, points.as_ptr().cast(), points.len(), &ink.0) });
    }

    /// A closed shape, which need not be convex.
    pub fn polygon(self, points: &[DVec2], ink: Ink) {
        self.draw(|table| unsafe { (table.polygon)(self.ctx.raw, points.as_ptr().cast(), points.len(), &ink.0) });
    }

    /// A box.
    pub fn rectangle(self, min: DVec2, max: DVec2, ink: Ink) {
        self.polygon(&corners(min, max), ink);
    }

    /// A disc whose `radius` is in points, at any zoom.
    pub fn dot(self, centre: DVec2, radius: f64, ink: Ink) {
        self.draw(|table| unsafe { (table.dot)(self.ctx.raw, centre.x, centre.y, radius, &ink.0) });
    }

    /// Small text with its top left corner at `at`, in a colour or else the theme's.
    pub fn text(self, at: DVec2, text: &str, colour: impl Into<Option<Colour>>) {
        let colour = colour_or_zero(colour.into());
        self.draw(|table| unsafe { (table.text)(self.ctx.raw, at.x, at.y, lend(text), colour.as_ptr()) });
    }

    /// Parts of a picture.
    pub fn image(self, picture: Picture<'_>, patches: &[Patch]) {
        let picture = MqPicture {
            size: size_of::<MqPicture>() as u32,
            flags: picture.flags,
            asset: lend(picture.asset),
            rgba: picture.rgba.lend(&mut Arena::default()),
            width: picture.width,
            tint: colour_or_zero(picture.tint),
        };
        self.draw(|table| unsafe { (table.image)(self.ctx.raw, &picture, patches.as_ptr().cast(), patches.len()) });
    }

    fn draw(self, call: impl FnOnce(&MqCanvasTable) -> MqStatus) {
        let drawn: Result = self.ctx.table().and_then(|table| self.ctx.done(call(table)));
        if let Err(error) = drawn {
            self.ctx.log(MQ_LEVEL_ERROR, error.message());
        }
    }
}
