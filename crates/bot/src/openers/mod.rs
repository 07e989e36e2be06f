//! Openers, and which of them a bag can build.
