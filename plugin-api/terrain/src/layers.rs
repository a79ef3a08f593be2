//! Which of the four layers shows where: what is painted by hand, over what slope and height choose.

use maquette_model::Value;
use maquette_model::glam::DVec2;

use crate::noise::ease;

/// How many layers a terrain has.
pub const LAYERS: usize = 4;

/// The ground between two slopes and between two heights.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rule {
    /// Degrees from level.
    pub slopes: DVec2,
    /// Metres.
    pub heights: DVec2,
}

impl Rule {
    /// All ground.
    pub const ANYWHERE: Self = Self { slopes: DVec2::new(0.0, 90.0), heights: DVec2::new(-10_000.0, 10_000.0) };

    /// From 0 to 1, fading over a few degrees and a metre or so at its edges. A range that is empty admits nothing.
    #[inline]
    pub fn admits(self, slope: f32, height: f32) -> f32 {
        let between = |range: DVec2, all: DVec2, soft: f32, value: f32| {
            let above = |edge: f64| ease(edge as f32 - soft, edge as f32 + soft, value);
            let least = if range.x <= all.x { 1.0 } else { above(range.x) };
            let most = if range.y >= all.y { 0.0 } else { above(range.y) };
            (least - most).max(0.0)
        };
        between(self.slopes, Self::ANYWHERE.slopes, 5.0, slope)
            * between(self.heights, Self::ANYWHERE.heights, 0.7, height)
    }
}

/// Where the second, third and fourth layers show by themselves, each over those before. The first fills the rest.
/// Heights are measured from the water level.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rules(pub [Rule; LAYERS - 1]);

impl Rules {
    /// Sand by the water, rock on steep ground and snow on the heights.
    pub const USUAL: Self = Self([
        Rule { heights: DVec2::new(-10_000.0, 1.2), ..Rule::ANYWHERE },
        Rule { slopes: DVec2::new(36.0, 90.0), ..Rule::ANYWHERE },
        Rule { slopes: DVec2::new(0.0, 42.0), heights: DVec2::new(42.0, 10_000.0) },
    ]);
    /// The properties that hold each rule's slopes and heights.
    pub const NAMES: [[&str; 2]; LAYERS - 1] =
        [["slopes_2", "elevations_2"], ["slopes_3", "elevations_3"], ["slopes_4", "elevations_4"]];

    /// From an object's properties.
    pub fn read(get: impl Fn(&str) -> Option<Value>) -> Self {
        Self(std::array::from_fn(|at| {
            let ([slopes, heights], usual) = (Self::NAMES[at].map(|name| get(name)?.to()), Self::USUAL.0[at]);
            Rule { slopes: slopes.unwrap_or(usual.slopes), heights: heights.unwrap_or(usual.heights) }
        }))
    }

    /// Each layer's share of one place. They add up to 1.
    #[inline]
    pub fn weights(&self, slope: f32, height: f32, painted: [u8; LAYERS]) -> [f32; LAYERS] {
        let mut chosen = [1.0, 0.0, 0.0, 0.0];
        for (at, rule) in self.0.iter().enumerate() {
            let share = rule.admits(slope, height);
            chosen = chosen.map(|under| under * (1.0 - share));
            chosen[at + 1] = share;
        }
        let covered: f32 = painted.into_iter().map(f32::from).sum();
        let bare = (255.0 - covered).max(0.0);
        std::array::from_fn(|at| (f32::from(painted[at]) + chosen[at] * bare) / (covered + bare))
    }
}
