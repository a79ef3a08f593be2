//! How the fields of this crate's structs become properties, so that each is declared once.

use std::collections::BTreeMap;

use maquette_model::glam::{DVec2, DVec3, UVec2};
use maquette_model::{Colour, Id, Property, Text, Value};

/// Values by name.
pub type Values = BTreeMap<Text, Value>;

/// A path to a file, relative to the scene. Empty for none.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Asset(pub Text);

/// A Rust type that a property can hold.
pub trait Field: Sized {
    /// It as a value.
    fn to_value(&self) -> Value;
    /// What `value` holds, if it is of the right kind.
    fn from_value(value: &Value) -> Option<Self>;
    /// A property with this as its default.
    fn property(&self, name: &str) -> Property {
        Property::new(name, self.to_value())
    }
}

/// A struct whose fields are properties of a record.
pub trait Stored: Default {
    /// The properties, with their defaults and help.
    fn properties() -> Vec<Property>;
    /// Reads each field with `get`. One that is absent, or of another kind, has its default.
    fn read(get: &dyn Fn(&str) -> Option<Value>) -> Self;
    /// Adds the fields that differ from their defaults to `values`.
    fn write(&self, values: &mut Values);
}

macro_rules! fields {
    ($($rust:ty: $to:expr, $from:expr;)*) => {$(
        impl Field for $rust {
            fn to_value(&self) -> Value {
                let convert: fn(&Self) -> Value = $to;
                convert(self)
            }

            fn from_value(value: &Value) -> Option<Self> {
                let convert: fn(&Value) -> Option<Self> = $from;
                convert(value)
            }
        }
    )*};
}

fields! {
    bool: |yes| (*yes).into(), Value::to;
    u32: |whole| i64::from(*whole).into(), |value| value.to::<i64>()?.try_into().ok();
    f64: |number| (*number).into(), Value::to;
    Text: |text| text.clone().into(), Value::to;
    Asset: |path| Value::asset(path.0.clone()), |value| value.as_str().map(|path| Asset(path.into()));
    DVec2: |pair| (*pair).into(), Value::to;
    DVec3: |triple| (*triple).into(), Value::to;
    UVec2: |pair| pair.as_dvec2().into(), |value| value.to::<DVec2>().map(|pair| pair.round().as_uvec2());
    Colour: |colour| (*colour).into(), Value::to;
    Option<Colour>: |colour| colour.unwrap_or(Colour([0.0; 4])).into(),
        |value| value.to::<Colour>().map(|colour| (colour != Colour([0.0; 4])).then_some(colour));
    Values: |values| Value::map(values.clone()),
        |value| if let Value::Map(values) = value { Some((**values).clone()) } else { None };
}

impl Field for Option<Id> {
    fn to_value(&self) -> Value {
        Value::Object(self.map(Into::into))
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.to())
    }
}

impl Field for i32 {
    fn to_value(&self) -> Value {
        i64::from(*self).into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.to::<i64>().map(|whole| whole.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

impl<T: Field> Field for Vec<T> {
    fn to_value(&self) -> Value {
        Value::list(self.iter().map(T::to_value))
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(T::from_value).collect()
    }
}

/// Declares a struct and implements [`Stored`]. A field's comment is its tooltip. Fields after `;` are not properties.
macro_rules! stored {
    ($(#[$meta:meta])* $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $rust:ty = $default:expr $(=> $(.$refine:ident($($with:expr),*))+)?,)*
        $(; $($(#[$other_meta:meta])+ $other:ident: $other_rust:ty,)+)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq, Debug)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $rust,)*
            $($($(#[$other_meta])+ pub $other: $other_rust,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($other: Default::default(),)+)? }
            }
        }

        impl $crate::Stored for $name {
            fn properties() -> Vec<maquette_model::Property> {
                let usual = Self::default();
                vec![$(
                    $crate::Field::property(&usual.$field, stringify!($field))
                        .help(concat!($($help),+).trim())$($(.$refine($($with),*))+)?
                ),*]
            }

            fn read(get: &dyn Fn(&str) -> Option<maquette_model::Value>) -> Self {
                let mut read = Self::default();
                $(if let Some(found) = get(stringify!($field)).and_then(|value| $crate::Field::from_value(&value)) {
                    read.$field = found;
                })*
                read
            }

            fn write(&self, values: &mut $crate::Values) {
                let usual = Self::default();
                $(if self.$field != usual.$field {
                    values.insert(stringify!($field).into(), $crate::Field::to_value(&self.$field));
                })*
            }
        }
    };
}

/// Declares an enum that is stored as one of a list of texts. The first is the default.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])+ $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum $name {
            $($(#[$doc])+ $variant,)+
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The text that is stored.
            pub fn name(self) -> &'static str {
                [$($text),+][self as usize]
            }

            /// The choice with this name.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::Field for $name {
            fn to_value(&self) -> maquette_model::Value {
                self.name().into()
            }

            fn from_value(value: &maquette_model::Value) -> Option<Self> {
                Self::named(value.as_str()?)
            }

            fn property(&self, name: &str) -> maquette_model::Property {
                let choices = maquette_model::Property::choice(name, &[$($text),+]);
                maquette_model::Property { default: self.to_value(), ..choices }
            }
        }
    };
}

pub(crate) use {choice, stored};

/// Refinements of a property that [`stored!`] can chain.
pub(crate) trait Refine {
    /// Makes an asset property take images.
    fn image(self) -> Self;
}

impl Refine for Property {
    fn image(self) -> Self {
        Self { asset_kind: maquette_model::asset::IMAGE.into(), ..self }
    }
}
