//! The imports for a script that is linked natively: unmetered, and open to a debugger.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use orebit_abi::{Document, Entry, Query, Queue};
use orebit_core::{Call, Fault, HostError, Script, Stop};
use send_wrapper::SendWrapper;

use super::{Buffer, Guest};

thread_local! {
    /// The call that this thread is serving. Outside one, imports see no world.
    static CALL: RefCell<Call> = RefCell::default();
}

/// A guest as a script that the core can run.
pub fn link<G: Guest>() -> Box<dyn Script> {
    Box::new(Linked::<G>(None))
}

/// Guests may hold `Rc`s, as their tasks do, so each stays on the thread that made it.
struct Linked<G>(Option<SendWrapper<G>>);

impl<G: Guest> Script for Linked<G> {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if self.0.as_ref().is_some_and(|guest| !guest.valid()) {
            return Err(Stop::Host(HostError(
                "a native script was moved to another thread".into(),
            )));
        }
        CALL.with_borrow_mut(|current| std::mem::swap(current, call));
        // A guest that panicked is reset before it runs again, so its broken state is never seen.
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            self.0.get_or_insert_with(|| SendWrapper::new(G::default())).enter(entry);
        }));
        CALL.with_borrow_mut(|current| std::mem::swap(current, call));
        result.map_err(|payload| Stop::Fault(fault_of(payload)))
    }

    fn reset(&mut self) {
        self.0 = None;
    }

    /// A script that has not run has no state, and saves no bytes.
    fn save(&mut self) -> Option<Vec<u8>> {
        match &self.0 {
            Some(guest) => guest.valid().then(|| guest.save())?,
            None => Some(Vec::new()),
        }
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        self.0 = if state.is_empty() {
            None
        } else {
            let restored = panic::catch_unwind(|| G::restore(state));
            let guest = restored.unwrap_or_else(|payload| Err(fault_of(payload).message));
            Some(SendWrapper::new(guest.map_err(HostError)?))
        };
        Ok(())
    }

    fn fresh(&self) -> Option<Box<dyn Script>> {
        Some(link::<G>())
    }

    fn pinned(&self) -> bool {
        true
    }
}

fn fault_of(payload: Box<dyn Any + Send>) -> Fault {
    match payload.downcast::<Fault>() {
        Ok(refusal) => *refusal,
        Err(payload) => {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref().copied()).unwrap_or_default();
            Fault::panic(message.as_bytes())
        }
    }
}

fn copy(bytes: Option<&[u8]>, buffer: &mut Buffer) -> bool {
    buffer.fill(|out| {
        let Some(bytes) = bytes else { return -1 };
        if let Some(out) = out.get_mut(..bytes.len()) {
            out.copy_from_slice(bytes);
        }
        bytes.len() as i32
    })
}

pub(super) fn submit_bytes(queue: Queue, bytes: &[u8]) -> i32 {
    CALL.with_borrow_mut(|call| call.submit(queue as i32, bytes))
}

pub(crate) fn clear(queue: Queue) {
    CALL.with_borrow_mut(|call| call.clear(queue as i32));
}

pub(crate) fn observe(buffer: &mut Buffer) {
    CALL.with_borrow(|call| copy(Some(call.observation_v2()), buffer));
}

pub(super) fn read(document: Document, buffer: &mut Buffer) -> bool {
    CALL.with_borrow(|call| copy(call.read(document as i32), buffer))
}

pub(crate) fn query(query: &Query, buffer: &mut Buffer) -> bool {
    CALL.with_borrow_mut(|call| copy(call.query(query).map(|(bytes, _)| bytes), buffer))
}

pub(super) fn native_bytes(name: &str, args: &[u8]) {
    CALL.with_borrow_mut(|call| call.native(name.as_bytes(), args));
}

pub(crate) fn reply(bytes: &[u8]) {
    CALL.with_borrow_mut(|call| call.reply(bytes));
}

pub(crate) fn log(line: &str) {
    CALL.with_borrow_mut(|call| call.log(line.as_bytes()));
}

pub(crate) fn draw(bytes: &[u8]) {
    CALL.with_borrow_mut(|call| call.draw(bytes));
}

pub(crate) fn fuel_left() -> i64 {
    CALL.with_borrow(|call| call.budget() as i64)
}

pub(crate) fn refuse(message: &str) -> ! {
    panic::resume_unwind(Box::new(Fault::refusal(message.as_bytes())))
}

pub(crate) fn fail(message: &str) -> ! {
    panic!("{message}")
}

/// A linked script exports nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! export_entries {
    ($($ignored:tt)*) => {};
}

/// Keeps items that only a linked script has.
#[doc(hidden)]
#[macro_export]
macro_rules! if_linked {
    ($($item:item)*) => { $($item)* };
}
