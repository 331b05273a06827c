//! Rows as named columns: one definition serves files, metrics and data frames.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell<'a> {
    Absent,
    Flag(bool),
    Number(i128),
    Text(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Number,
    Text,
}

/// A row of one of the result tables.
pub trait Row: Sized {
    const TABLE: &'static str;
    const COLUMNS: &'static [(&'static str, Kind)];

    /// The value at a place in [`Row::COLUMNS`].
    fn cell(&self, column: usize) -> Cell<'_>;

    /// Reads the text of each column. A failure is the place of the column.
    fn read<'a>(text: impl Fn(usize) -> &'a str) -> Result<Self, usize>;
}

pub(super) trait Value: Sized {
    const KIND: Kind;
    fn cell(&self) -> Cell<'_>;
    fn read(text: &str) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            const KIND: Kind = Kind::Number;

            fn cell(&self) -> Cell<'_> {
                Cell::Number(*self as i128)
            }

            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}

numbers!(i32, u32, i64, u64, usize);

impl Value for bool {
    const KIND: Kind = Kind::Flag;

    fn cell(&self) -> Cell<'_> {
        Cell::Flag(*self)
    }

    fn read(text: &str) -> Option<Self> {
        text.to_ascii_lowercase().parse().ok()
    }
}

impl Value for String {
    const KIND: Kind = Kind::Text;

    fn cell(&self) -> Cell<'_> {
        Cell::Text(self)
    }

    fn read(text: &str) -> Option<Self> {
        Some(text.strip_prefix('\'').filter(|it| is_like_a_formula(it)).unwrap_or(text).to_owned())
    }
}

impl<T: Value> Value for Option<T> {
    const KIND: Kind = T::KIND;

    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Absent, T::cell)
    }

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::read(text).map(Some) }
    }
}

/// Leading quotes count too, so that the one which [`as_text`] adds can be told from them.
fn is_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// A spreadsheet would run text that starts like a formula.
pub(super) fn as_text(text: &str) -> Cow<'_, str> {
    if is_like_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

impl Cell<'_> {
    /// As a CSV file holds it.
    pub(super) fn written(&self) -> Cow<'_, str> {
        match self {
            Self::Absent => "".into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => as_text(text),
        }
    }
}

/// Defines each table's row as `Name in "table" { column: type, }`.
macro_rules! tables {
    ($($name:ident in $table:literal { $($column:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $(pub $column: $type,)*
        }

        const _: () = {
            use super::columns::{Cell, Kind, Row, Value};

            impl Row for $name {
                const TABLE: &'static str = $table;
                const COLUMNS: &'static [(&'static str, Kind)] =
                    &[$((stringify!($column), <$type>::KIND),)*];

                fn cell(&self, column: usize) -> Cell<'_> {
                    const CELLS: &[fn(&$name) -> Cell<'_>] = &[$(|row| row.$column.cell(),)*];
                    CELLS[column](self)
                }

                fn read<'a>(text: impl Fn(usize) -> &'a str) -> Result<Self, usize> {
                    let mut places = 0..;
                    Ok(Self {$(
                        $column: {
                            let place = places.next().expect("it has no end");
                            Value::read(text(place)).ok_or(place)?
                        },
                    )*})
                }
            }
        };
    )*};
}

pub(super) use tables;
