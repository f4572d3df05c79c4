//! `console`, and values as text.

use orebit_sdk::log;
use rquickjs::Coerced;
use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{Rest, This};

use crate::convert::{FromScript, text};
use crate::engine::{Function, Object, Result, Value, context, thrown};
use crate::faults;

/// How far into a value its text goes.
const DEPTH: u32 = 3;
/// How many items or fields of one value are shown.
const ITEMS: usize = 100;

pub fn install() -> Result<()> {
    let console = Object::new(context())?;
    let write = Function::new(context(), |Rest(values): Rest<Value>| write(&values))?;
    for name in ["log", "info", "warn", "error", "debug"] {
        console.set(name, write.clone())?;
    }
    context().globals().set("console", console)
}

fn write(values: &[Value]) {
    let word = |value: &Value| match value.as_exception() {
        Some(error) => [vec![own_text(value)], faults::frames(error)].concat().join("\n"),
        None => value.as_string().map_or_else(|| inspect(value), text),
    };
    let words: Vec<_> = values.iter().map(word).collect();
    words.join(" ").split('\n').for_each(|line| log!("{line}"));
}

/// What `String(value)` gives.
pub fn own_text(value: &Value) -> String {
    let string = value.get::<Coerced<rquickjs::String<'static>>>().map_err(thrown);
    string.map_or_else(|_| format!("[{}]", value.type_name()), |string| text(&string.0))
}

/// A value on one line, much as it would be written.
pub fn inspect(value: &Value) -> String {
    inspect_to(value, DEPTH)
}

fn inspect_to(value: &Value, depth: u32) -> String {
    match (value.as_string(), value.as_object()) {
        (Some(string), _) => format!("{:?}", text(string)),
        (_, Some(_)) if value.is_function() => "[function]".into(),
        (_, Some(object)) => describe(object, depth).map_err(thrown).unwrap_or("[object]".into()),
        _ if value.is_big_int() => own_text(value) + "n",
        _ => own_text(value),
    }
}

fn describe(object: &Object, depth: u32) -> Result<String> {
    let inner = |value: &Value| inspect_to(value, depth - 1);
    let tag: Option<String> = object.get(PredefinedAtom::SymbolToStringTag)?;
    let tag = tag.map_or(String::new(), |tag| tag + " ");
    let is_list = object.contains_key(PredefinedAtom::SymbolIterator)?;
    if !is_list && let Some(own) = own_description(object)? {
        return Ok(own);
    }
    let (open, close) = if is_list { ('[', ']') } else { ('{', '}') };
    let mut parts: Vec<String> = if depth == 0 {
        vec!["...".into()]
    } else if !is_list {
        let fields = object.props::<String, Value>().take(ITEMS + 1);
        let field = |(name, value)| format!("{name}: {}", inner(&value));
        fields.map(|pair| pair.map(field)).collect::<Result<_>>()?
    } else if object.contains_key("next")? {
        // Reading an iterator would use it up.
        vec!["...".into()]
    } else {
        let items = Vec::<Value>::from_script(object).unwrap_or_default();
        items.iter().take(ITEMS + 1).map(inner).collect()
    };
    if let Some(last) = parts.get_mut(ITEMS) {
        *last = "...".into();
    }
    Ok(format!("{tag}{open}{}{close}", parts.join(", ")))
}

/// What its `toString` gives, unless that is the one which all objects have.
fn own_description(object: &Object) -> Result<Option<String>> {
    let to_string: Option<Function> = object.get(PredefinedAtom::ToString)?;
    let own = to_string.map(|it| it.call::<_, Value>((This(object.clone()),))).transpose()?;
    Ok(own.map(|own| own_text(&own)).filter(|own| !own.starts_with("[object ")))
}
