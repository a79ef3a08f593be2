//! The filters that spell any value in CSV, JSON, XML, Lua or C, and the function that warns.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maquette_quoting::{self as quoting, lua};
use maquette_sdk::Warnings;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, State, Value};

/// Deeper than any property, and soon reached by a value that holds itself.
const DEEPEST: usize = 100;

/// What an export could not hold.
#[derive(Clone, Default)]
pub struct Report(Arc<Mutex<Warnings>>);

impl Report {
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut *self.lock()).finish()
    }

    fn about(&self, text: &str, what: &str) {
        self.lock().add(format!("the text {:?} {what}", text.chars().take(60).collect::<String>()));
    }

    fn lock(&self) -> MutexGuard<'_, Warnings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Json,
    Lua,
    C,
}

pub fn add(environment: &mut Environment<'_>, report: &Report) {
    type Filter = fn(&Spelling<'_, '_, '_>, &Value) -> Result<String, Error>;
    let filters: [(&str, Filter); 5] = [
        ("csv", |spelling, value| spelling.csv(value)),
        ("xml", |spelling, value| spelling.xml(value)),
        ("json", |spelling, value| spelling.literal(value, Language::Json, 0)),
        ("lua", |spelling, value| spelling.literal(value, Language::Lua, 0)),
        ("c", |spelling, value| spelling.literal(value, Language::C, 0)),
    ];
    for (name, filter) in filters {
        let report = report.clone();
        environment.add_filter(name, move |state: &State, value: &Value| {
            filter(&Spelling { state, report: &report, filter: name }, value)
        });
    }
    let report = report.clone();
    environment.add_function("warn", move |message: String| {
        report.lock().add(message);
        ""
    });
}

struct Spelling<'a, 'template, 'env> {
    state: &'a State<'template, 'env>,
    report: &'a Report,
    filter: &'static str,
}

impl Spelling<'_, '_, '_> {
    fn csv(&self, value: &Value) -> Result<String, Error> {
        let text = self.plain(value)?;
        if matches!(value.kind(), ValueKind::None | ValueKind::Bool | ValueKind::Number) {
            return Ok(text);
        }
        if quoting::is_formula(&text) {
            self.report.about(&text, "has an apostrophe put before it, so that a spreadsheet does not run it");
        }
        Ok(quoting::csv(&text))
    }

    fn xml(&self, value: &Value) -> Result<String, Error> {
        let text = self.plain(value)?;
        if !text.chars().all(quoting::fits_xml) {
            self.report.about(&text, "has control characters that XML cannot hold, so each is U+FFFD");
        }
        Ok(quoting::xml(&text))
    }

    /// For formats that have nothing but text.
    fn plain(&self, value: &Value) -> Result<String, Error> {
        match value.kind() {
            ValueKind::None => Ok(String::new()),
            ValueKind::String => Ok(value.to_string()),
            _ => self.literal(value, Language::Json, 0),
        }
    }

    fn literal(&self, value: &Value, language: Language, depth: usize) -> Result<String, Error> {
        use Language::{C, Json, Lua};
        // A small value can hold the same list, or a long text, a great many times.
        self.state.consume_fuel(1 + value.as_str().map_or(0, str::len) as u64 / 16)?;
        if depth > DEEPEST {
            return Err(self.refusal("a value that holds itself, or is nested too deep"));
        }
        let inner = |item: &Value| self.literal(item, language, depth + 1);
        let entry = |key: Value| {
            let (name, item) = (key.to_string(), inner(&value.get_item(&key)?)?);
            Ok(match language {
                Json => format!("{}: {item}", inner(&name.into())?),
                Lua => format!("{} = {item}", lua::key(&name)),
                C => format!("{{{}, {item}}}", inner(&name.into())?),
            })
        };
        let is_map = value.kind() == ValueKind::Map;
        Ok(match (value.kind(), language) {
            (ValueKind::Undefined, _) => {
                return Err(self.refusal("something undefined; check its name, or add `| default(none)`"));
            }
            (ValueKind::None, Json) => "null".into(),
            (ValueKind::None | ValueKind::Bool, C) => u8::from(value.is_true()).to_string(),
            // In Lua a nil would leave a hole in a list.
            (ValueKind::None | ValueKind::Bool, _) => value.is_true().to_string(),
            (ValueKind::Number, _) => self.number(value, language)?,
            (ValueKind::String, _) => self.string(&value.to_string(), language),
            (ValueKind::Seq | ValueKind::Iterable | ValueKind::Map, _) => {
                let items = value.try_iter()?.map(|item| if is_map { entry(item) } else { inner(&item) });
                let items = items.collect::<Result<Vec<String>, Error>>()?.join(", ");
                match language {
                    Json if !is_map => format!("[{items}]"),
                    C if items.is_empty() => "{0}".into(),
                    _ => format!("{{{items}}}"),
                }
            }
            (other, _) => return Err(self.refusal(&format!("a value of the kind {other}"))),
        })
    }

    fn number(&self, value: &Value, language: Language) -> Result<String, Error> {
        if !value.is_integer() {
            let number = f64::try_from(value.clone())?;
            return match language {
                _ if !number.is_finite() => Err(self.refusal(&format!("{number}, which is not a finite number"))),
                // With no point, C would take it for an integer.
                Language::C => Ok(format!("{number:?}")),
                _ => Ok(quoting::number(number)),
            };
        }
        let whole = value.as_i64().ok_or_else(|| self.refusal(&format!("{value}, which is beyond 64 bits")))?;
        Ok(match language {
            Language::Lua if !lua::fits_number(whole) => {
                self.report
                    .lock()
                    .add(format!("no Lua number can hold {whole}, so it is an int64_t that only LuaJIT reads"));
                lua::integer(whole)
            }
            // C has no negative literals, and this one's magnitude is out of range.
            Language::C if whole == i64::MIN => format!("({} - 1)", whole + 1),
            _ => whole.to_string(),
        })
    }

    fn string(&self, text: &str, language: Language) -> String {
        if language == Language::C && text.contains('\0') {
            self.report.about(text, "holds a NUL, which C's string functions take for its end");
        }
        match language {
            Language::Json => quoting::json(text),
            Language::Lua => lua::string(text),
            Language::C => quoting::c(text),
        }
    }

    fn refusal(&self, what: &str) -> Error {
        Error::new(ErrorKind::InvalidOperation, format!("the filter `{}` was given {what}", self.filter))
    }
}
