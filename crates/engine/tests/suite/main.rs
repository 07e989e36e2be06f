//! The engine's tests, in one binary so that it is linked once.

mod fumen;
