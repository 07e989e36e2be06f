//! What an NES player sees and plays.
