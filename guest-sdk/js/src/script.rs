//! Loads the bot's source, and calls its `init` and `tick`.

use std::cell::{OnceCell, RefCell};
use std::mem;
use std::rc::Rc;
use std::task::{Context, Waker};

use orebit_sdk::abi::{Document, Entry};
use orebit_sdk::sys::{self, Guest, Seated};
use orebit_sdk::{Bot, Game, Params};
use rquickjs::promise::MaybePromise;
use rquickjs::{Exception, Module};

use crate::binding::wrap;
use crate::engine::{Function, Result, Value, context, type_error};
use crate::services::OpenParams;
use crate::waits::Waits;
use crate::{console, exports, faults, game, robot};

thread_local! {
    static SCRIPT: OnceCell<Script> = const { OnceCell::new() };
}

struct Script {
    init: Option<Function>,
    tick: Function,
    /// What it waits for outside any task.
    waits: RefCell<Waits>,
}

impl Script {
    fn with<T>(work: impl FnOnce(&Self) -> Result<T>) -> T {
        let load = || Self::load().unwrap_or_else(|error| faults::raise(error));
        let done = SCRIPT.with(|script| work(script.get_or_init(load)));
        done.unwrap_or_else(|error| faults::raise(error))
    }

    fn load() -> Result<Self> {
        let source = sys::text(Document::Source).unwrap_or_default();
        let (file, text) = source.split_once('\n').unwrap_or_default();
        faults::name_file(file);
        console::install()?;
        exports::declare()?;
        let (module, evaluated) = Module::declare(context(), file, text)?.eval()?;
        let waits = RefCell::default();
        settle(&waits);
        let stuck = || Exception::throw_message(&context(), "a top-level `await` never ended");
        let evaluated = MaybePromise::from_value(evaluated.into_value());
        evaluated.result::<Value>().ok_or_else(stuck)??;
        let exported = |name| module.get::<_, Value>(name).map(Value::into_function);
        let no_tick = || type_error("a bot needs `export function tick(game) { ... }`");
        Ok(Self { init: exported("init")?, tick: exported("tick")?.ok_or_else(no_tick)?, waits })
    }
}

/// Runs all that can go on before the call ends.
fn settle(waits: &RefCell<Waits>) {
    waits.borrow_mut().advance(&mut Context::from_waker(Waker::noop()));
    faults::raise_unhandled_rejection();
}

/// The script as a bot of the SDK's, with its `game`.
struct JavaScriptBot(Value);

impl Bot for JavaScriptBot {
    fn new(game: &Game, params: &mut Params) -> Self {
        Script::with(|script| {
            let game = game::join(game)?;
            if let Some(init) = &script.init {
                let open = Rc::new(OpenParams::new(Some(mem::take(params))));
                init.call::<_, ()>((game.clone(), wrap::<OpenParams>(open.clone())?))?;
                *params = open.take().unwrap_or_default();
            }
            Ok(Self(game))
        })
    }

    fn tick(&mut self, _: &Game) {
        robot::forget_the_dead();
        Script::with(|script| {
            script.tick.call::<_, ()>((self.0.clone(),))?;
            settle(&script.waits);
            Ok(())
        });
    }
}

#[derive(Default)]
pub struct Interpreter(Seated<JavaScriptBot>);

impl Guest for Interpreter {
    fn enter(&mut self, entry: Entry) {
        // With no world, the host only wants to know whether the source loads.
        if entry == Entry::Init && !sys::has(Document::Rules) {
            return Script::with(|_| Ok(()));
        }
        self.0.enter(entry);
    }

    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    fn restore(_: &[u8]) -> std::result::Result<Self, String> {
        Err("only the sandbox can restore a JavaScript bot".into())
    }
}
