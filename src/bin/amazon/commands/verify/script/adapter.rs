//! Calls a Rust function on each line of the input. It is a module of the solution, not of the command.

use std::{fmt::Debug, io, panic};

pub trait Argument: Sized {
    fn read(word: &'static str) -> Option<Self>;
}

impl Argument for &'static str {
    fn read(word: &'static str) -> Option<Self> {
        word.starts_with(char::is_alphabetic).then_some(word)
    }
}

impl Argument for String {
    fn read(word: &'static str) -> Option<Self> {
        <&str>::read(word).map(Self::from)
    }
}

impl Argument for &'static String {
    fn read(word: &'static str) -> Option<Self> {
        Some(Box::leak(Box::new(String::read(word)?)))
    }
}

macro_rules! numbers {
    ($($Number:ty)*) => {$(
        impl Argument for $Number {
            fn read(word: &'static str) -> Option<Self> {
                let radix = if word.starts_with("0x") { 16 } else { 10 };
                Some(u64::from_str_radix(&word.replace("0x", ""), radix).ok()? as Self)
            }
        }
    )*};
}

numbers!(u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

/// A function that takes these arguments.
pub trait Function<Arguments> {
    fn call(&self, words: &[&'static str]) -> Option<String>;
}

impl<A: Argument, R: Debug, F: Fn(A) -> R> Function<(A,)> for F {
    fn call(&self, words: &[&'static str]) -> Option<String> {
        let &[a] = words else { return None };
        Some(format!("{:?}", self(A::read(a)?)))
    }
}

impl<A: Argument, B: Argument, R: Debug, F: Fn(A, B) -> R> Function<(A, B)> for F {
    fn call(&self, words: &[&'static str]) -> Option<String> {
        let &[a, b] = words else { return None };
        Some(format!("{:?}", self(A::read(a)?, B::read(b)?)))
    }
}

/// Answers the input, if the function is the one that the program's arguments name.
pub fn serve<Arguments>(name: &str, function: impl Function<Arguments>) {
    let arguments = Vec::from_iter(std::env::args());
    if arguments[2] != name {
        return;
    }
    let tag = arguments[1].clone();
    panic::set_hook(Box::new(move |panic| {
        println!("\n{tag}error: {}", panic.to_string().replace('\n', " "));
    }));
    for line in io::read_to_string(io::stdin()).unwrap_or_default().leak().lines() {
        let words = Vec::from_iter(line.split(' '));
        let call = panic::AssertUnwindSafe(|| function.call(&words));
        if let Ok(result) = panic::catch_unwind(call) {
            let text = result.unwrap_or("error: it takes other arguments".into());
            println!("\n{}{text}", arguments[1]);
        }
    }
}
