//! A room and its clients, joined by a simulated network and run on a simulated clock.

mod conduct;
mod cuts;
mod lobby;
mod network;
mod seeded;
