//! The tests of the library and the programs. They are one program, which builds much faster than many.

mod api;
mod cli;
mod cli_positions;
mod cli_variants;
mod coach;
mod common;
mod config;
mod embedding;
mod family;
mod formats;
mod gauntlet;
mod gomocup;
mod layers;
mod players;
mod puzzles;
mod records;
mod rules;
mod saving;
mod search;
mod solver;
mod stress;
mod table;
mod terminal;
mod tournament;
mod tree;
mod ugi;
