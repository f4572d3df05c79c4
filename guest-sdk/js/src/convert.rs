//! Values on their way between JavaScript and Rust.

use rquickjs::{Array, IntoJs};

use crate::engine::{Function, Object, Result, Value, context};

/// What a script can give as an argument.
pub trait FromScript: Sized {
    /// What it must be, in words.
    fn expected() -> String;

    fn from_script(value: &Value) -> Option<Self>;
}

/// What a script can be given.
pub trait ToScript {
    fn to_script(self) -> Result<Value>;
}

/// Implements [`FromScript`].
macro_rules! from_script {
    ($($type:ty, $expected:expr, |$value:ident| $convert:expr;)*) => {$(
        impl $crate::convert::FromScript for $type {
            fn expected() -> String {
                $expected.into()
            }

            fn from_script($value: &$crate::engine::Value) -> Option<Self> {
                $convert
            }
        }
    )*};
}

/// Implements [`ToScript`], by way of another type that does.
macro_rules! to_script {
    ($($type:ty, |$value:pat_param| $convert:expr;)*) => {$(
        impl $crate::convert::ToScript for $type {
            fn to_script(self) -> $crate::engine::Result<$crate::engine::Value> {
                let $value = self;
                $crate::convert::ToScript::to_script($convert)
            }
        }
    )*};
}

/// A plain object with these fields.
macro_rules! record {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::convert::object([
            $((stringify!($name), $crate::convert::ToScript::to_script($value)?)),*
        ])
    };
}

pub(crate) use {from_script, record, to_script};

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Object> {
    let object = Object::new(context())?;
    fields.into_iter().try_for_each(|(name, value)| object.set(name, value))?;
    Ok(object)
}

/// An object with a field for each pair.
pub fn dictionary<'a>(pairs: impl Iterator<Item = (&'a str, impl ToScript)>) -> Result<Object> {
    let fields = pairs.map(|(name, value)| Ok((name, value.to_script()?)));
    object(fields.collect::<Result<Vec<_>>>()?)
}

pub fn field<T: FromScript>(value: &Value, name: &str) -> Option<T> {
    T::from_script(&value.as_object()?.get(name).ok()?)
}

/// Anything that `for ... of` takes, if each item is of the right type.
fn items<T: FromScript>(value: &Value) -> Option<Vec<T>> {
    value.as_object()?.get::<_, Function>(rquickjs::atom::PredefinedAtom::SymbolIterator).ok()?;
    let from: Function = context().globals().get::<_, Object>("Array").ok()?.get("from").ok()?;
    let array: Array<'static> = from.call((value.clone(),)).ok()?;
    array.iter().map(|item| T::from_script(&item.ok()?)).collect()
}

/// JavaScript has no whole division, so a fraction is rounded down.
fn whole(value: &Value) -> Option<f64> {
    value.as_number().filter(|number| !number.is_nan()).map(f64::floor)
}

/// A JavaScript string can hold half of a character, which becomes U+FFFD.
pub fn text(string: &rquickjs::String<'static>) -> String {
    string.to_string_lossy().unwrap_or_default()
}

from_script! {
    Value, "anything", |value| Some(value.clone());
    Function, "a function", |value| value.as_function().cloned();
    String, "a string", |value| value.as_string().map(text);
    f64, "a number", |value| value.as_number();
    i32, "a number", |value| whole(value).map(|number| number as i32);
    u32, "a number from 0", |value| whole(value).filter(|&it| it >= 0.0).map(|it| it as u32);
    u64, "a number from 0", |value| whole(value).filter(|&it| it >= 0.0).map(|it| it as u64);
}

impl<T: FromScript> FromScript for Option<T> {
    fn expected() -> String {
        format!("null or {}", T::expected())
    }

    fn from_script(value: &Value) -> Option<Self> {
        if value.is_undefined() || value.is_null() {
            Some(None)
        } else {
            T::from_script(value).map(Some)
        }
    }
}

impl<T: FromScript> FromScript for Vec<T> {
    fn expected() -> String {
        format!("a list in which each item is {}", T::expected())
    }

    fn from_script(value: &Value) -> Option<Self> {
        items(value)
    }
}

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl ToScript for $type {
            fn to_script(self) -> Result<Value> {
                self.into_js(&context())
            }
        }
    )*};
}

as_they_are!(Value, Object, (), bool, u8, u16, i32, u32, f64, &str, String);

to_script! {
    i64, |number| number as f64;
    u64, |number| if number == u64::MAX { f64::INFINITY } else { number as f64 };
}

impl<T: ToScript> ToScript for Result<T> {
    fn to_script(self) -> Result<Value> {
        self?.to_script()
    }
}

impl<T: ToScript> ToScript for Option<T> {
    fn to_script(self) -> Result<Value> {
        self.map_or_else(|| Ok(Value::new_null(context())), T::to_script)
    }
}

impl<T: ToScript> ToScript for Vec<T> {
    fn to_script(self) -> Result<Value> {
        list(self)
    }
}

pub fn list(items: impl IntoIterator<Item: ToScript>) -> Result<Value> {
    let array = Array::new(context())?;
    for (index, item) in items.into_iter().enumerate() {
        array.set(index, item.to_script()?)?;
    }
    Ok(array.into_value())
}
