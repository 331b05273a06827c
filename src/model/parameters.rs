//! The one place where a parameter gets its name, default, range and doc line.

/// Defines a group of parameters as `name: type = default, min..=max;` lines.
///
/// Scenario validation, `casus params` and the reference page all read the derived schema.
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(
                $(#[$field_meta:meta])*
                $field:ident: $type:ty = $default:expr $(, $min:literal..=$max:literal)?;
            )*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "simulation", derive(schemars::JsonSchema))]
        #[serde(default)]
        $(#[$meta])*
        pub struct $name {
            $(
                $(#[$field_meta])*
                $(#[cfg_attr(feature = "simulation", schemars(range(min = $min, max = $max)))])?
                pub $field: $type,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

pub(crate) use parameters;
