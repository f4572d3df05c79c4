//! What a trained agent sees and can do. Python's environments and an exported bot both run this, so
//! that an agent plays as it was trained.
//!
//! A [`View`] takes in a seat's observations, and nothing else. From it come the features, and the
//! order that each [`Action`] would give.

mod actions;
mod features;
mod network;
mod pixels;
mod view;

pub use actions::Action;
pub use features::{global_names, robot_names, write_input};
pub use network::{Activation, Layer, Policy};
pub use pixels::{CHANNELS, Pixel};
pub use view::{Shape, View};
