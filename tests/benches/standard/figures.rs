//! Timing work, and printing the results as a table.

use std::fmt;
use std::process::Command;
use std::time::Instant;

use maquette_tests::Run;

#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    Bytes(f64),
    Count(f64),
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, unit) = match *self {
            Self::Seconds(seconds) if seconds >= 1e-3 || seconds == 0.0 => (seconds * 1e3, " ms"),
            Self::Seconds(seconds) if seconds >= 1e-6 => (seconds * 1e6, " µs"),
            Self::Seconds(seconds) => (seconds * 1e9, " ns"),
            Self::Bytes(bytes) => (bytes / 1e6, " MB"),
            Self::Count(count) => (count, ""),
        };
        write!(f, "{amount:.*}{unit}", usize::from(amount < 10.0))
    }
}

pub struct Column {
    title: String,
    rows: Vec<(String, Figure)>,
}

impl Column {
    pub fn new(title: String) -> Self {
        Self { title, rows: Vec::new() }
    }

    pub fn add(&mut self, name: &str, figure: Figure) {
        eprintln!("{}: {name}: {figure}", self.title);
        self.rows.push((name.into(), figure));
    }

    pub fn time(&mut self, name: &str, seconds: f64) {
        self.add(name, Figure::Seconds(seconds));
    }

    /// How many times longer or larger each of a peer's figures is.
    pub fn against(&self, peer: &Self) -> Self {
        let ratio = |(name, theirs): &(String, Figure)| match (self.get(name)?, theirs) {
            (Figure::Seconds(ours), Figure::Seconds(theirs)) | (Figure::Bytes(ours), Figure::Bytes(theirs)) => {
                Some((name.clone(), Figure::Count(theirs / ours)))
            }
            _ => None,
        };
        Self { title: "Ratio".into(), rows: peer.rows.iter().filter_map(ratio).collect() }
    }

    fn get(&self, name: &str) -> Option<Figure> {
        self.rows.iter().find(|row| row.0 == name).map(|row| row.1)
    }
}

pub fn print(columns: &[Column]) {
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in columns.iter().flat_map(|column| &column.rows) {
        names.extend(Some(name.as_str()).filter(|name| !names.contains(name)));
    }
    let line = |first: &str, cell: &dyn Fn(&Column) -> String| {
        println!("| {first} | {} |", columns.iter().map(cell).collect::<Vec<_>>().join(" | "));
    };
    line("", &|column| column.title.clone());
    println!("|---|{}", "---:|".repeat(columns.len()));
    for name in names {
        line(name, &|column| column.get(name).map(|figure| figure.to_string()).unwrap_or_default());
    }
}

/// In seconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

pub fn median(runs: usize, run: impl FnMut(usize) -> f64) -> f64 {
    let mut figures: Vec<f64> = (0..runs).map(run).collect();
    figures.sort_by(f64::total_cmp);
    figures[runs / 2]
}

/// The median of each of several figures that one run gives.
pub fn medians<const N: usize>(runs: usize, run: impl FnMut(usize) -> [f64; N]) -> [f64; N] {
    let figures: Vec<[f64; N]> = (0..runs).map(run).collect();
    std::array::from_fn(|which| median(runs, |run| figures[run][which]))
}

/// The figures that a peer's script prints.
pub fn printed_by(peer: &mut Command) -> Vec<f64> {
    let Run { stdout, stderr, .. } = Run::of(peer);
    let figures = stdout.lines().find_map(|line| line.strip_prefix("figures "));
    serde_json::from_str(figures.unwrap_or_else(|| panic!("{peer:?} gave no figures: {stdout}{stderr}"))).unwrap()
}
