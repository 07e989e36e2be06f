//! The store, over files in memory.

mod links;
