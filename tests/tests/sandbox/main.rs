//! The meter and the sandbox: that they are right, agree across engines, and survive any script.

mod bare;
mod calls;
mod floats;
mod hostile;
mod javascript;
mod limits;
mod loading;
mod manual;
mod matches;
mod spec;
mod stack;
mod stage;
mod system;
mod toolchains;
