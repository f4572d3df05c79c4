//! Rust functions as JavaScript functions, and Rust values as objects that have them as methods.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::class::{JsClass, Readable, Trace, Tracer};
use rquickjs::function::{Constructor, Params, RustFunction};
use rquickjs::object::Property;
use rquickjs::{Class, Ctx, JsLifetime};

use crate::console;
use crate::convert::FromScript;
use crate::engine::{Function, Object, Result, Value, context, type_error};

/// A function for scripts.
pub struct Binding {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub run: fn(&mut Arguments<'_>) -> Result<Value>,
}

/// Makes a list of [`Binding`]s. In methods, the first name stands for `this`.
macro_rules! bindings {
    ($this:ident: $this_type:ty; $($name:ident($($parameter:ident: $type:ty),*) => $body:expr;)*) => {
        &[$($crate::binding::Binding {
            name: stringify!($name),
            parameters: &[$(stringify!($parameter)),*],
            run: |arguments| {
                #[allow(unused_variables, reason = "a method may have no use for it")]
                let $this: $this_type = arguments.this()?;
                $(let $parameter: $type = arguments.take()?;)*
                $crate::convert::ToScript::to_script($body)
            },
        }),*]
    };
    ($($functions:tt)*) => {
        $crate::binding::bindings!(_this: $crate::engine::Value; $($functions)*)
    };
}

pub(crate) use bindings;

/// What one call was given.
pub struct Arguments<'a> {
    binding: &'static Binding,
    given: Params<'a, 'static>,
    taken: usize,
}

impl Arguments<'_> {
    pub fn this<T: FromScript>(&self) -> Result<T> {
        self.convert("this", self.given.this())
    }

    pub fn take<T: FromScript>(&mut self) -> Result<T> {
        let value = self.given.arg(self.taken).unwrap_or_else(|| Value::new_undefined(context()));
        self.taken += 1;
        self.convert(self.binding.parameters[self.taken - 1], value)
    }

    fn convert<T: FromScript>(&self, name: &str, value: Value) -> Result<T> {
        T::from_script(&value).ok_or_else(|| self.refuse(name, &T::expected(), &value))
    }

    #[cold]
    fn refuse(&self, name: &str, expected: &str, value: &Value) -> rquickjs::Error {
        let function = self.binding.name;
        let found = console::inspect(value);
        type_error(&format!("{function}: `{name}` must be {expected}, but is {found:.80}"))
    }
}

impl Binding {
    pub fn function(&'static self) -> Result<Function> {
        let run = move |given: Params<'_, 'static>| {
            (self.run)(&mut Arguments { binding: self, given, taken: 0 })
        };
        let function = Class::instance(context(), RustFunction(Box::new(run)))?.into_value();
        Function::from_value(function)?.with_name(self.name)?.with_length(self.parameters.len())
    }
}

/// Gives an object functions that, like a class's, are not listed among its fields.
pub fn define(object: &Object, bindings: &'static [Binding]) -> Result<()> {
    bindings.iter().try_for_each(|binding| {
        object.prop(binding.name, Property::from(binding.function()?).writable().configurable())
    })
}

/// A type whose objects have methods.
pub trait Bound: 'static {
    const NAME: &str;
    const METHODS: &[Binding];
}

thread_local! {
    static PROTOTYPES: RefCell<Vec<(TypeId, Object)>> = const { RefCell::new(Vec::new()) };
}

/// It is made on first use, so that a bot pays only for the types that it uses.
pub fn prototype<T: Bound>() -> Result<Object> {
    prototype_of(TypeId::of::<T>(), T::NAME, T::METHODS)
}

fn prototype_of(id: TypeId, name: &str, methods: &'static [Binding]) -> Result<Object> {
    let made = PROTOTYPES.with_borrow(|all| all.iter().find(|(of, _)| *of == id).cloned());
    if let Some((_, prototype)) = made {
        return Ok(prototype);
    }
    let prototype = Object::new(context())?;
    define(&prototype, methods)?;
    prototype.prop(rquickjs::atom::PredefinedAtom::SymbolToStringTag, name)?;
    PROTOTYPES.with_borrow_mut(|all| all.push((id, prototype.clone())));
    Ok(prototype)
}

/// An object with a type's methods, whose fields are its own.
pub fn instance<T: Bound>() -> Result<Object> {
    Object::new_proto(context(), Some(&prototype::<T>()?))
}

/// A function that makes a type's objects, with or without `new`.
pub fn class<T: Bound>(constructor: &'static Binding) -> Result<Value> {
    let function = constructor.function()?.with_constructor(true);
    function.prop("prototype", prototype::<T>()?)?;
    Ok(function.into_value())
}

/// A Rust value inside an object.
struct Handle(Rc<dyn Any>);

pub fn wrap<T: Bound>(value: impl Into<Rc<T>>) -> Result<Object> {
    Ok(Class::instance_proto(Handle(value.into()), prototype::<T>()?)?.into_inner())
}

impl<T: Bound> FromScript for Rc<T> {
    fn expected() -> String {
        format!("a value of type {}", T::NAME)
    }

    fn from_script(value: &Value) -> Option<Self> {
        value.as_object()?.as_class::<Handle>()?.borrow().0.clone().downcast().ok()
    }
}

/// The collector takes whatever a handle holds to be in use for as long as the handle is.
impl Trace<'static> for Handle {
    fn trace<'a>(&self, _: Tracer<'a, 'static>) {}
}

#[expect(unsafe_code, reason = "QuickJS holds only values of this trait")]
// SAFETY: the type has no lifetime to change.
unsafe impl JsLifetime<'static> for Handle {
    type Changed<'to> = Self;
}

impl JsClass<'static> for Handle {
    const NAME: &'static str = "Handle";

    type Mutable = Readable;

    fn constructor(_: &Ctx<'static>) -> Result<Option<Constructor<'static>>> {
        Ok(None)
    }
}
