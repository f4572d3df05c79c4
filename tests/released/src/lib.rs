//! Uses every public item of each release. The test is that it compiles: see `README.md`.

// `same!` fails by this lint, whose level only the crate's root can set.
#![deny(ambiguous_glob_imports)]

/// The two paths name one item, or else the two globs are ambiguous.
macro_rules! same {
    ($first:path, $second:path) => {
        const _: () = {
            mod first {
                pub use $first as Item;
            }
            mod second {
                pub use $second as Item;
            }
            use Item as _;
            use first::*;
            use second::*;
        };
    };
}

/// A bound with no parameter in it is an error if it does not hold.
macro_rules! implements {
    ($type:ty: $($bound:tt)+) => {
        const _: () = {
            fn holds() where $type: $($bound)+ {}
        };
    };
}

mod macros;

#[allow(warnings, clippy::all, reason = "nothing here is run, and an item may be deprecated")]
#[rustfmt::skip]
mod generated {
    mod v0_1_0;
    mod v0_2_0;
}
