//! Fuel by call stack.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, iter};

use super::compiled::Compiled;

/// Past either bound, a function's fuel counts as that of its nearest caller within them.
const MOST_STACKS: usize = 20_000;
const MOST_DEPTH: usize = 128;
const FAULTS: &str = "[charged for faults]";
/// The empty stack.
const ROOT: usize = 0;

/// The fuel that a profiled script has burned, by call stack. Clones share it.
#[derive(Clone)]
pub struct Profile {
    compiled: Arc<Compiled>,
    tree: Arc<Mutex<Tree>>,
}

#[derive(Default)]
struct Stack {
    caller: usize,
    function: u32,
    fuel: u64,
}

#[derive(Default)]
struct Tree {
    stacks: Vec<Stack>,
    callees: HashMap<(usize, u32), usize>,
    /// For each running function, the stack height that it left and the stack that it counts as.
    running: Vec<(i64, usize)>,
    fuel_left: i64,
    fault_fuel: u64,
}

impl Tree {
    fn current(&self) -> usize {
        self.running.last().map_or(ROOT, |&(_, stack)| stack)
    }

    /// Nothing past the hard cap is charged, so nothing past it is counted.
    fn burn_down_to(&mut self, fuel_left: i64) {
        let (current, fuel_left) = (self.current(), fuel_left.clamp(0, self.fuel_left));
        self.stacks[current].fuel += self.fuel_left.abs_diff(fuel_left);
        self.fuel_left = fuel_left;
    }

    fn callee(&mut self, function: u32) -> usize {
        let caller = self.current();
        if self.running.len() >= MOST_DEPTH {
            return caller;
        }
        if let Some(&stack) = self.callees.get(&(caller, function)) {
            return stack;
        }
        if self.stacks.len() >= MOST_STACKS && caller != ROOT {
            return caller;
        }
        self.callees.insert((caller, function), self.stacks.len());
        self.stacks.push(Stack { caller, function, fuel: 0 });
        self.stacks.len() - 1
    }
}

impl Profile {
    pub(super) fn new(compiled: Arc<Compiled>) -> Self {
        let tree = Tree { stacks: vec![Stack::default()], ..Tree::default() };
        Self { compiled, tree: Arc::new(Mutex::new(tree)) }
    }

    /// Each call stack, outermost function first, with the fuel burned in its innermost one.
    ///
    /// They are sorted, and add up to all that the script was charged. An import counts as its
    /// caller, and what a fault costs beyond the work done is `[charged for faults]`. The names
    /// are untrusted.
    pub fn stacks(&self) -> Vec<(Vec<String>, u64)> {
        let (tree, names) = (self.tree(), self.compiled.names());
        let named: Vec<_> = tree.stacks.iter().map(|stack| names.of(stack.function)).collect();
        // Instances of one generic function share a name.
        let mut merged = BTreeMap::<_, u64>::new();
        for (index, stack) in tree.stacks.iter().enumerate().filter(|(_, stack)| stack.fuel > 0) {
            let callers = iter::successors(Some(index), |&at| Some(tree.stacks[at].caller));
            let mut path: Vec<_> =
                callers.take_while(|&at| at != ROOT).map(|at| named[at].clone()).collect();
            path.reverse();
            *merged.entry(path).or_default() += stack.fuel;
        }
        if tree.fault_fuel > 0 {
            *merged.entry(vec![FAULTS.into()]).or_default() += tree.fault_fuel;
        }
        merged.into_iter().collect()
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin(&self, fuel: i64) {
        let mut tree = self.tree();
        tree.running.clear();
        tree.fuel_left = fuel;
    }

    /// `function` has been entered, or a call has returned to it.
    pub(super) fn probe(&self, function: u32, height: i64, fuel: i64) {
        let mut tree = self.tree();
        tree.burn_down_to(fuel);
        while tree.running.pop_if(|(top, _)| *top < height).is_some() {}
        if tree.running.last().is_none_or(|&(top, _)| top != height) {
            let stack = tree.callee(function);
            tree.running.push((height, stack));
        }
    }

    pub(super) fn end(&self, fuel: i64, faulted: bool) {
        let mut tree = self.tree();
        tree.burn_down_to(fuel);
        if faulted {
            tree.fault_fuel += tree.fuel_left.cast_unsigned();
        }
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Profile").field(&self.compiled.code).finish()
    }
}
