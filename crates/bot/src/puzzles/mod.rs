//! Puzzles, and the making of them.
