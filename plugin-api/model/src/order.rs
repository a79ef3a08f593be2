//! Fractional keys that order siblings, so that moving one object rewrites only that object.

use std::fmt;

use crate::Text;

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: i64 = 62;
/// Keeps the whole part of a key inside an `i64`.
const MAX_WHOLE_DIGITS: u32 = 9;
/// Past this length it is better to renumber the siblings.
const MAX_FRACTION_DIGITS: usize = 48;

/// A sibling's place. Siblings sort by these bytes, then by id.
///
/// Any text is a valid key. The keys made here are a letter that gives the sign and digit count of a whole number
/// (`a`, `b`, … upwards and `Z`, `Y`, … downwards), that number in base 62, and then a base-62 fraction.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Order(Text);

impl Order {
    /// A key as a file spells it.
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    /// The key's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The key of the sibling at `index` when siblings are numbered afresh.
    pub fn nth(index: usize) -> Self {
        spell(index as i64, &[])
    }

    /// A key strictly between two others, where `None` is the start or the end. `None` if they leave no room.
    pub fn between(low: Option<&Self>, high: Option<&Self>) -> Option<Self> {
        let key = match (low.map(Self::parse), high.map(Self::parse)) {
            (None, None) => spell(0, &[]),
            (Some(low), None) => spell(low?.0 + 1, &[]),
            (None, Some(high)) => spell(high?.0 - 1, &[]),
            (Some(low), Some(high)) => match (low?, high?) {
                ((a, _), (b, _)) if b - a > 1 => spell(a + 1, &[]),
                ((a, above), (b, below)) => spell(a, &midpoint(&above, (a == b).then_some(&below))?),
            },
        };
        (low.is_none_or(|low| *low < key) && high.is_none_or(|high| key < *high)).then_some(key)
    }

    /// `count` rising keys between two others, kept short by halving.
    pub fn spread(low: Option<&Self>, high: Option<&Self>, count: usize) -> Option<Vec<Self>> {
        let mut keys: Vec<Self> = Vec::with_capacity(count);
        if high.is_none() {
            for _ in 0..count {
                keys.push(Self::between(keys.last().or(low), None)?);
            }
        } else if count > 0 {
            let middle = Self::between(low, high)?;
            keys = Self::spread(low, Some(&middle), count / 2)?;
            let after = Self::spread(Some(&middle), high, count - count / 2 - 1)?;
            keys.push(middle);
            keys.extend(after);
        }
        Some(keys)
    }

    /// The whole part and the fraction's digits, or `None` for a key that we did not make.
    fn parse(&self) -> Option<(i64, Vec<u8>)> {
        let (&head, rest) = self.0.as_bytes().split_first()?;
        let width = u32::from(if head >= b'a' { head - b'a' } else { b'Z'.checked_sub(head)? }) + 1;
        let mut digits: Vec<u8> =
            rest.iter().map(|digit| DIGITS.binary_search(digit).ok().map(|at| at as u8)).collect::<Option<_>>()?;
        if width > MAX_WHOLE_DIGITS || digits.len() < width as usize {
            return None;
        }
        let offset = digits.drain(..width as usize).fold(0, |sum, digit| sum * BASE + i64::from(digit));
        let whole =
            if head >= b'a' { keys_shorter_than(width) + offset } else { offset - keys_shorter_than(width + 1) };
        Some((whole, digits))
    }
}

fn keys_shorter_than(width: u32) -> i64 {
    (1..width).map(|digits| BASE.pow(digits)).sum()
}

fn spell(whole: i64, fraction: &[u8]) -> Order {
    let magnitude = if whole >= 0 { whole } else { -whole - 1 };
    let width = (1..=MAX_WHOLE_DIGITS).find(|&width| magnitude < keys_shorter_than(width + 1));
    let width = width.unwrap_or(MAX_WHOLE_DIGITS);
    let (head, offset) = match whole >= 0 {
        true => (b'a' + (width - 1) as u8, whole - keys_shorter_than(width)),
        false => (b'Z' - (width - 1) as u8, whole + keys_shorter_than(width + 1)),
    };
    let whole_digits = (0..width).rev().map(|place| (offset / BASE.pow(place)).rem_euclid(BASE) as u8);
    let digits = whole_digits.chain(fraction.iter().copied()).map(|digit| DIGITS[usize::from(digit)]);
    Order(std::iter::once(head).chain(digits).map(char::from).collect())
}

/// Digits between the fractions `low` and `high`, where no `high` means one.
fn midpoint(low: &[u8], mut high: Option<&Vec<u8>>) -> Option<Vec<u8>> {
    let mut digits = Vec::new();
    for place in 0..MAX_FRACTION_DIGITS {
        let a = low.get(place).copied().unwrap_or(0);
        let b = high.map_or(BASE as u8, |high| high.get(place).copied().unwrap_or(0));
        if b > a + 1 {
            digits.push((a + b) / 2);
            return Some(digits);
        }
        digits.push(a);
        if b != a {
            high = None;
        }
    }
    None
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_keys_rise_and_read_back_across_every_change_of_width() {
        let keys: Vec<Order> = (-5000..5000).map(|whole| spell(whole, &[])).collect();
        assert!(keys.is_sorted_by(|a, b| a < b));
        assert!(keys.iter().zip(-5000..).all(|(key, whole)| key.parse() == Some((whole, Vec::new()))));
        assert_eq!([0, 61, 62].map(|index| Order::nth(index).to_string()), ["a0", "az", "b00"]);
    }

    #[test]
    fn many_keys_fit_between_neighbours_and_stay_short() {
        let (low, high) = (Order::nth(0), Order::nth(1));
        let keys = Order::spread(Some(&low), Some(&high), 10_000).unwrap();
        assert!(keys.is_sorted_by(|a, b| a < b) && low < keys[0] && keys[9_999] < high);
        assert!(keys.iter().all(|key| key.as_str().len() <= 6));
    }

    #[test]
    fn equal_or_foreign_keys_leave_no_room() {
        let key = Order::nth(3);
        assert_eq!(Order::between(Some(&key), Some(&key)), None);
        for foreign in ["", "7", "a", "z0", "é", "[0"] {
            assert_eq!(Order::between(Some(&Order::new(foreign)), None), None, "{foreign}");
        }
    }
}
