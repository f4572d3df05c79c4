//! Network messages.
