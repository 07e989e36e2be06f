//! The app, driven as a front end drives it.

mod games;
mod input;
mod keeping;
mod learning;
mod monkey;
mod player;
