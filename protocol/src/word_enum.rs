//! Enums that are one word on the wire.

/// Declares an enum without fields, with `ALL` for its variants and `VARIANTS` for their words.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $word:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[derive(strum::VariantNames, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($(#[$about])* $word),*
        }

        impl $name {
            pub const ALL: [Self; [$(stringify!($word)),*].len()] = [$(Self::$word),*];
        }
    };
}

pub(crate) use word_enum;
