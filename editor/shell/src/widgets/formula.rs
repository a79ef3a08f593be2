//! Reading what is typed in a number field: `1,5`, `(1+2)/4` or `+=0.5`.

use std::fmt;

use maquette_model::Operation;

/// Brackets and signs inside one another, which each take a level of the stack.
const DEEPEST: usize = 64;
const PREFIXES: [(&str, Operation, f64); 4] = [
    ("+=", Operation::Add, 1.0),
    ("-=", Operation::Add, -1.0),
    ("*=", Operation::Multiply, 1.0),
    ("/=", Operation::Divide, 1.0),
];

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Fault {
    NumberMissing,
    BracketOpen,
    NotANumber(String),
    Unexpected(String),
    DivisionByZero,
    TooLarge,
    TooDeep,
}

impl Fault {
    /// Whether it is what a good formula looks like on its way to being typed.
    pub fn is_unfinished(&self) -> bool {
        match self {
            Self::Unexpected(rest) => rest == "*" || rest == "/",
            Self::NotANumber(text) => text == "." || text == ",",
            other => matches!(other, Self::NumberMissing | Self::BracketOpen | Self::DivisionByZero),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NumberMissing => f.write_str("a number is missing at the end"),
            Self::BracketOpen => f.write_str("a bracket is not closed"),
            Self::NotANumber(text) => write!(f, "{text:?} is not a number"),
            Self::Unexpected(rest) => {
                write!(f, "{rest:?} is not expected. Type a number, or a formula such as 2*3 or +=0.5")
            }
            Self::DivisionByZero => f.write_str("it divides by zero"),
            Self::TooLarge => f.write_str("the result is too large"),
            Self::TooDeep => f.write_str("it has too many brackets or signs inside one another"),
        }
    }
}

/// What to do to the field's number, and with what. Any number may be followed by `unit`.
pub fn read(text: &str, unit: &str) -> Result<(Operation, f64), Fault> {
    let text = text.replace('−', "-").replace('×', "*").replace('÷', "/");
    let mut reader = Reader { rest: &text, unit };
    let prefix = PREFIXES.into_iter().find(|(prefix, ..)| reader.take(prefix));
    let (_, operation, sign) = prefix.unwrap_or(("", Operation::Set, 1.0));
    match (reader.sum(0)? * sign, reader.rest.trim()) {
        (0.0, "") if operation == Operation::Divide => Err(Fault::DivisionByZero),
        (operand, "") if operand.is_finite() => Ok((operation, operand)),
        (_, "") => Err(Fault::TooLarge),
        (_, rest) => Err(Fault::Unexpected(rest.into())),
    }
}

struct Reader<'a> {
    rest: &'a str,
    unit: &'a str,
}

impl Reader<'_> {
    fn take(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self, depth: usize) -> Result<f64, Fault> {
        let mut sum = self.product(depth)?;
        while let Some((_, sign)) = [("+", 1.0), ("-", -1.0)].into_iter().find(|(symbol, _)| self.take(symbol)) {
            sum += sign * self.product(depth)?;
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Result<f64, Fault> {
        let mut product = self.factor(depth)?;
        loop {
            if self.take("*") {
                product *= self.factor(depth)?;
            } else if self.take("/") {
                product /= Some(self.factor(depth)?).filter(|&divisor| divisor != 0.0).ok_or(Fault::DivisionByZero)?;
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self, depth: usize) -> Result<f64, Fault> {
        if depth > DEEPEST {
            Err(Fault::TooDeep)
        } else if self.take("-") {
            Ok(-self.factor(depth + 1)?)
        } else if self.take("+") {
            self.factor(depth + 1)
        } else if self.take("(") {
            let inside = self.sum(depth + 1)?;
            if self.take(")") { Ok(inside) } else { Err(self.surprise(Fault::BracketOpen)) }
        } else {
            self.number()
        }
    }

    fn number(&mut self) -> Result<f64, Fault> {
        let after_digits =
            self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || ".,".contains(letter));
        if after_digits.len() == self.rest.len() {
            return Err(self.surprise(Fault::NumberMissing));
        }
        let exponent = after_digits.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        let rest = match exponent.filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit())) {
            Some(exponent) => exponent.trim_start_matches(|letter: char| letter.is_ascii_digit()),
            None => after_digits,
        };
        let spelling = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        self.take(self.unit);
        spelling.replace(',', ".").parse().map_err(|_| Fault::NotANumber(spelling.into()))
    }

    fn surprise(&self, at_the_end: Fault) -> Fault {
        if self.rest.is_empty() { at_the_end } else { Fault::Unexpected(self.rest.trim_end().into()) }
    }
}
