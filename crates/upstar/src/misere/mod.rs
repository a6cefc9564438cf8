//! Misère play, in which the last player to move loses.
