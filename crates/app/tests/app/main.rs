//! The whole app, driven as a front end drives it.

mod analysis;
mod answers;
mod backups;
mod course;
mod games;
mod hands;
mod input;
mod lab;
mod layers;
mod learning;
mod monkey;
mod navigation;
mod nes;
mod player;
mod progress;
mod puzzles;
mod recorded;
mod screens;
mod truth;
mod variants;
mod visible;
mod wandering;
