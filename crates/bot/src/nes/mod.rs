//! Playing the NES for score, by real frames.
