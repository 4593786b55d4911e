//! Checks contenders, and has them take turns.

use super::{Inputs, Race, Timing, Workload};
use crate::{
    backend::{Backend, RayScan, Unsupported, each_backend},
    conformance, reference,
    types::{Bitboard, Movement},
};
use core::{fmt, time::Duration};
use std::{
    boxed::Box,
    format,
    string::{String, ToString},
    time::Instant,
    vec,
    vec::Vec,
};

/// A set of backends to compare. Each passes the `attacks` suite before it is first timed.
pub struct Lab {
    entries: Vec<Entry>,
    unsupported: Vec<Unsupported>,
}

struct Entry {
    contender: Box<dyn Contender>,
    is_default: bool,
    shown: bool,
    verified: bool,
}

/// A backend with its own copy of the timed loops.
trait Contender: Backend {
    fn run(&self, workload: Workload, inputs: &mut Inputs);
}

impl<B: Backend> Contender for B {
    fn run(&self, workload: Workload, inputs: &mut Inputs) {
        workload.run(self, inputs);
    }
}

impl Lab {
    /// Rounds that are run however short the time.
    const FEWEST_ROUNDS: usize = 5;

    /// A laboratory with every built-in backend that this CPU can run.
    pub fn new() -> Self {
        let mut lab = Self { entries: Vec::new(), unsupported: Vec::new() };
        each_backend!(made => match made {
            Ok(backend) => lab.add(backend),
            Err(reason) => lab.unsupported.push(reason),
        });
        for entry in &mut lab.entries {
            entry.is_default = entry.contender.name() == RayScan::detect().name();
        }
        lab
    }

    /// Enters a backend of your own.
    pub fn add(&mut self, backend: impl Backend + 'static) {
        self.entries.push(Entry {
            contender: Box::new(backend),
            is_default: false,
            shown: true,
            verified: false,
        });
    }

    /// Keeps the backends whose names pass. The default is still timed, for the ratios.
    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.unsupported.retain(|reason| keep(reason.backend));
        self.entries.retain_mut(|entry| {
            entry.shown &= keep(entry.contender.name());
            entry.shown || entry.is_default
        });
    }

    /// The built-in backends that this CPU cannot run.
    pub fn unsupported(&self) -> &[Unsupported] {
        &self.unsupported
    }

    /// Checks every contender's answers, and then has them take turns for about `time`.
    ///
    /// # Errors
    /// A contender fails the `attacks` suite, or answers these inputs wrongly.
    pub fn race(
        &mut self,
        workload: Workload,
        inputs: &mut Inputs,
        time: Duration,
    ) -> Result<Race, WrongAnswers> {
        self.verify(inputs)?;

        let mut rounds = vec![Vec::new(); self.entries.len()];
        let began = Instant::now();
        while rounds[0].len() < Self::FEWEST_ROUNDS || began.elapsed() < time {
            for (entry, samples) in self.entries.iter().zip(&mut rounds) {
                // Two untimed passes bring back the tables that the other contenders pushed out.
                (0..2).for_each(|_| entry.contender.run(workload, inputs));
                let start = Instant::now();
                (0..4).for_each(|_| entry.contender.run(workload, inputs));
                samples.push(start.elapsed().as_nanos() as f64 / (4 * inputs.lookups()) as f64);
            }
        }

        rounds.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
        let quartile = |samples: &[f64], n: usize| samples[samples.len() * n / 4];
        let results = || self.entries.iter().zip(&rounds);
        let default = results()
            .find(|(entry, _)| entry.is_default)
            .map_or(f64::NAN, |(_, samples)| quartile(samples, 2));
        let timing = |(entry, samples): (&Entry, &Vec<f64>)| Timing {
            backend: entry.contender.name(),
            is_default: entry.is_default,
            table_bytes: entry.contender.table_bytes(),
            nanoseconds: quartile(samples, 2),
            spread: (quartile(samples, 3) - quartile(samples, 1)) / quartile(samples, 2),
            ratio: quartile(samples, 2) / default,
        };
        let mut timings: Vec<_> = results().filter(|(entry, _)| entry.shown).map(timing).collect();
        timings.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
        Ok(Race {
            workload,
            inputs: if workload.uses_occupancy() { inputs.name() } else { "pairs" },
            timings,
        })
    }

    fn verify(&mut self, inputs: &mut Inputs) -> Result<(), WrongAnswers> {
        let lookups = inputs.squares.iter().zip(&inputs.occupied);
        let expected: Vec<_> = lookups
            .map(|(&square, &occupied)| reference::attacks(Movement::AMAZON, square, occupied))
            .collect();
        for entry in &mut self.entries {
            let wrong = |detail| WrongAnswers { backend: entry.contender.name(), detail };
            if !entry.verified {
                let report = conformance::backend(&*entry.contender);
                if !report.passed() {
                    return Err(wrong(report.to_string()));
                }
            }
            inputs.out.fill(Bitboard::EMPTY);
            entry.contender.run(Workload::Batch, inputs);
            if let Some(i) =
                inputs.out.iter().zip(&expected).position(|(got, expected)| got != expected)
            {
                let (square, occupied, got) =
                    (inputs.squares[i], inputs.occupied[i], inputs.out[i]);
                return Err(wrong(format!(
                    "in a batch, {square} {occupied} gave {got} and not {}",
                    expected[i]
                )));
            }
            entry.verified = true;
        }
        Ok(())
    }
}

impl Default for Lab {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| entry.contender.name())).finish()
    }
}

/// A backend gave wrong answers, so nothing was timed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrongAnswers {
    /// The backend's name.
    pub backend: &'static str,
    /// What it got wrong.
    pub detail: String,
}

impl fmt::Display for WrongAnswers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gives wrong answers: {}", self.backend, self.detail)
    }
}

impl core::error::Error for WrongAnswers {}
