//! A statement's values, each with its type in SQL, which a statement that is not prepared needs.

use tokio_postgres::types::{ToSql, Type};

pub(super) type Values<'a> = &'a [&'a dyn Value];

pub(super) trait Value: ToSql + Sync {
    fn sql_type(&self) -> Type;
}

macro_rules! values {
    ($($sql:ident: $($rust:ty),*;)*) => {
        $($(impl Value for $rust {
            fn sql_type(&self) -> Type {
                Type::$sql
            }
        })*)*
    };
}

values! {
    BOOL: bool;
    INT2: i16;
    INT4: i32, Option<i32>;
    INT8: i64, Option<i64>;
    TEXT: &str, String, Option<String>;
    BYTEA: Vec<u8>;
    INT8_ARRAY: Vec<i64>;
    TEXT_ARRAY: Vec<String>, Vec<Option<String>>;
    BYTEA_ARRAY: Vec<&[u8]>;
}

pub(super) fn with_types<'a>(values: Values<'a>) -> Vec<(&'a (dyn ToSql + Sync), Type)> {
    values.iter().map(|&value| (value as &(dyn ToSql + Sync), value.sql_type())).collect()
}
