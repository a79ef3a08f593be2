//! An emitter's properties, and its particles at any time.

use std::f64::consts::TAU;

use maquette_model::glam::DVec3;
use maquette_model::splitmix::mixed;
use maquette_model::{Colour, Property, Value, asset};

pub(crate) const EMITTING: &str = "emitting";
pub(crate) const SWITCHES: &str = "switched_at";
pub(crate) const BURSTS: &str = "burst_at";
/// The most particles that one emitter shows of its stream, and again of its bursts.
const MOST: usize = 10_000;
/// The part of its life over which a particle fades in.
const FADE_IN: f64 = 0.08;

/// An emitter, which sends particles along its own Y axis. [`Self::properties`] explains the fields.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "each has its property's help")]
pub struct Emitter {
    pub emitting: bool,
    pub seed: i64,
    pub rate: f64,
    pub burst: usize,
    pub life: f64,
    pub variety: f64,
    pub radius: f64,
    pub spread: f64,
    pub speed: f64,
    pub gravity: f64,
    pub drag: f64,
    pub spin: f64,
    /// At birth and at death.
    pub sizes: [f64; 2],
    /// At birth, half way and at death.
    pub colours: [Colour; 3],
    /// The times at which it was started or stopped.
    pub switches: Vec<f64>,
    /// The times of its bursts.
    pub bursts: Vec<f64>,
}

/// One particle at one time, in its emitter's space.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Particle {
    /// Its middle.
    pub position: DVec3,
    /// Its width.
    pub size: f64,
    /// Radians by which its picture is turned.
    pub angle: f64,
    /// Multiplies its picture.
    pub colour: Colour,
}

impl Emitter {
    /// What an emitter has besides its pose.
    pub fn properties() -> Vec<Property> {
        let number = |name, default, most, unit| Property::number(name, default).range(0.0..=most).unit(unit);
        let times = |name| Property::new(name, Value::list::<f64>([])).hidden();
        vec![
            Property::bool(EMITTING, true).help("Whether it is on when the scene starts"),
            number("rate", 60.0, 5000.0, "/s").help("Particles a second, while it is on"),
            Property::int("burst", 60).range(0.0..=5000.0).help("Particles in each burst that logic asks for"),
            Property::number("life", 1.6).range(0.02..=60.0).unit("s").help("The longest that a particle lives"),
            number("variety", 0.4, 1.0, "").help("How much particles differ in life, speed and size"),
            number("radius", 0.05, 1000.0, "m").help("Particles are born anywhere in a level disc of this radius"),
            number("spread", 18.0, 180.0, "°").help("How far from straight up they may set off. 180 is all round"),
            number("speed", 4.0, 1000.0, "m/s").help("How fast they set off"),
            Property::number("gravity", 5.0).range(-100.0..=100.0).unit("m/s²").help("Less than 0 makes them rise"),
            number("drag", 0.2, 100.0, "/s").help("How quickly the air slows them"),
            number("spin", 0.0, 3600.0, "°/s").help("The fastest that they turn, either way"),
            number("start_size", 0.22, 1000.0, "m"),
            number("end_size", 0.06, 1000.0, "m"),
            Property::colour("start_colour", Colour::hex(0xff_d870)),
            Property::colour("middle_colour", Colour::hex(0xff_9a30).with_alpha(0.9)),
            Property::colour("end_colour", Colour::hex(0xff_5a3c).with_alpha(0.0)),
            Property::bool("glows", true).help("Whether they add light, as fire does, or hide things, as smoke does"),
            Property::asset("texture", asset::IMAGE, "").help("Each particle's picture. Empty for a soft spot"),
            Property::int("seed", 1).help("The same seed always gives the same particles"),
            times(SWITCHES),
            times(BURSTS),
        ]
    }

    /// The emitter whose properties `get` reads. What it lacks has the default, and what is out of range is clamped.
    pub fn read(get: impl Fn(&str) -> Option<Value>) -> Self {
        static PROPERTIES: std::sync::LazyLock<Vec<Property>> = std::sync::LazyLock::new(Emitter::properties);
        let property = |name: &str| PROPERTIES.iter().find(|one| one.name.as_str() == name);
        let value = |name: &str| {
            let default = &property(name)?.default;
            Some(get(name).filter(|value| value.kind() == default.kind()).unwrap_or_else(|| default.clone()))
        };
        let number = |name: &str| {
            let (least, most) = property(name).map_or((0.0, 0.0), |one| one.range);
            let number = value(name).and_then(|value| value.to().or_else(|| Some(value.to::<i64>()? as f64)));
            number.unwrap_or(least).max(least).min(most)
        };
        let colour = |name| value(name).and_then(|value| value.to()).unwrap_or(Colour::WHITE);
        let times = |name| match value(name) {
            Some(Value::List(times)) => times.iter().filter_map(Value::to::<f64>).collect(),
            _ => Vec::new(),
        };
        Self {
            emitting: value(EMITTING) == Some(Value::Bool(true)),
            seed: value("seed").and_then(|value| value.to()).unwrap_or_default(),
            rate: number("rate"),
            burst: number("burst") as usize,
            life: number("life"),
            variety: number("variety"),
            radius: number("radius"),
            spread: number("spread"),
            speed: number("speed"),
            gravity: number("gravity"),
            drag: number("drag"),
            spin: number("spin"),
            sizes: ["start_size", "end_size"].map(number),
            colours: ["start_colour", "middle_colour", "end_colour"].map(colour),
            switches: times(SWITCHES),
            bursts: times(BURSTS),
        }
    }

    /// The particles that are alive at `time`, where `down` is the way that gravity pulls in the emitter's space. One
    /// that is on from the start is in full flow at 0.
    pub fn particles(&self, time: f64, down: DVec3) -> Vec<Particle> {
        let [first, last] = [time - self.life, time].map(|time| (time * self.rate).floor() as i64);
        let numbers = (first..=last).rev().take(MOST).filter(|_| self.rate > 0.0);
        let births = numbers.map(|number| (number as u64, (number as f64 + self.dice(number as u64, 0)) / self.rate));
        let stream = births.filter(|&(_, birth)| self.was_on(birth));
        let recent = self.bursts.iter().rev().filter(|&&birth| (birth..birth + self.life).contains(&time));
        let bursts = recent.flat_map(|&birth| (0..self.burst as u64).map(move |n| (mixed(birth.to_bits()) ^ n, birth)));
        stream
            .chain(bursts.take(MOST))
            .filter_map(|(number, birth)| self.particle(number, time - birth, down))
            .collect()
    }

    /// Whether any particle is alive at `time` or will be, unless logic steps in.
    pub fn is_active(&self, time: f64) -> bool {
        (self.emitting && self.rate > 0.0) || self.switches.iter().chain(&self.bursts).any(|at| time < at + self.life)
    }

    /// The least and greatest corners of a box that no particle leaves.
    pub fn bounds(&self, down: DVec3) -> [DVec3; 2] {
        const STEPS: u32 = 32;
        let (sine, cosine) = self.spread.to_radians().sin_cos();
        let aside = if cosine < 0.0 { 1.0 } else { sine };
        let slowest = if cosine < 0.0 { cosine } else { cosine * (1.0 - self.variety) };
        let (mut least, mut most) = (DVec3::ZERO, DVec3::ZERO);
        for step in 0..=STEPS {
            let (flown, fallen) = self.travel(self.life * f64::from(step) / f64::from(STEPS));
            least = least.min(DVec3::new(-aside, slowest, -aside) * self.speed * flown + down * fallen);
            most = most.max(DVec3::new(aside, 1.0, aside) * self.speed * flown + down * fallen);
        }
        let margin = DVec3::new(self.radius, 0.0, self.radius) + self.sizes[0].max(self.sizes[1]) * 0.75;
        [least * 1.01 - margin, most * 1.01 + margin]
    }

    fn was_on(&self, time: f64) -> bool {
        self.emitting == self.switches.iter().filter(|&&at| at > time).count().is_multiple_of(2)
    }

    /// How far each unit of starting speed has carried a particle of this age, and how far it has fallen.
    fn travel(&self, age: f64) -> (f64, f64) {
        if self.drag < 1e-6 {
            return (age, self.gravity * age * age / 2.0);
        }
        let flown = -(-self.drag * age).exp_m1() / self.drag;
        (flown, self.gravity * (age - flown) / self.drag)
    }

    fn particle(&self, number: u64, age: f64, down: DVec3) -> Option<Particle> {
        let dice = |throw| self.dice(number, throw);
        let varied = |throw| 1.0 - self.variety * dice(throw);
        let lived = Some(age / (self.life * varied(1))).filter(|lived| (0.0..1.0).contains(lived))?;
        let around = |throw, out: f64, up| {
            let (sine, cosine) = (dice(throw) * TAU).sin_cos();
            DVec3::new(cosine * out, up, sine * out)
        };
        let up = 1.0 - dice(2) * (1.0 - self.spread.to_radians().cos());
        let velocity = around(3, (1.0 - up * up).max(0.0).sqrt(), up) * self.speed * varied(4);
        let (flown, fallen) = self.travel(age);
        let (half, along) = ((lived * 2.0) as usize, (lived * 2.0).fract());
        let [from, to] = [self.colours[half].0, self.colours[half + 1].0];
        let colour = Colour(std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * along));
        Some(Particle {
            position: around(5, self.radius * dice(6).sqrt(), 0.0) + velocity * flown + down * fallen,
            size: (self.sizes[0] + (self.sizes[1] - self.sizes[0]) * lived) * varied(7),
            angle: if self.spin > 0.0 {
                dice(8) * TAU + self.spin.to_radians() * (dice(9) * 2.0 - 1.0) * age
            } else {
                0.0
            },
            colour: colour.with_alpha(colour.0[3] * (lived / FADE_IN).min(1.0)),
        })
    }

    /// From 0 up to 1, and always the same for one throw of one particle.
    fn dice(&self, number: u64, throw: u64) -> f64 {
        (mixed(mixed(mixed(self.seed as u64) ^ number) ^ throw) >> 11) as f64 / (1_u64 << 53) as f64
    }
}
