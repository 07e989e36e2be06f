//! The whole app, driven as a front end drives it.

mod answers;
mod backups;
mod games;
mod input;
mod lab;
mod layers;
mod learning;
mod monkey;
mod navigation;
mod nes;
mod player;
mod progress;
mod recorded;
mod screens;
mod truth;
mod variants;
mod visible;
mod wandering;
