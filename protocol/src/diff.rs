//! JSON Patches computed from typed views, without building a JSON tree of either.
//!
//! This is written by hand because a JSON Patch library compares trees, which would have to be
//! built anew for every change and every player.

use std::{fmt::Display, io::Write};

use serde::Serialize;
use serde_json::value::RawValue;

pub trait Diff: Serialize + PartialEq {
    /// Whether [`Self::diff`] changes only fields, and never replaces the whole value.
    const BY_FIELD: bool = false;

    /// Adds to `patch` what turns `self` into `new`. Called only when they differ.
    fn diff(&self, new: &Self, patch: &mut Patch) {
        patch.replace(new);
    }
}

/// Encoded operations, and the JSON Pointer of the value being compared.
#[derive(Debug, Default)]
pub struct Patch {
    /// UTF-8, with a comma after each.
    ops: Vec<u8>,
    path: Vec<u8>,
}

/// Room for a race's verdict, so that the usual patch is allocated once.
const USUAL_BYTES: usize = 1000;

impl Patch {
    pub fn between<T: Diff>(old: &T, new: &T) -> Self {
        let mut patch = Self::default();
        if old != new {
            old.diff(new, &mut patch);
        }
        patch
    }

    /// `key` is a field's name or an index, so it never needs escaping.
    pub fn field<T: Diff>(&mut self, key: impl Display, old: &T, new: &T) {
        if old != new {
            if self.path.capacity() == 0 {
                (self.ops, self.path) = (Vec::with_capacity(USUAL_BYTES), Vec::with_capacity(64));
            }
            let (parent, start) = (self.path.len(), self.ops.len());
            let _ = write!(self.path, "/{key}");
            old.diff(new, self);
            if self.ops.len() - start > USUAL_BYTES {
                self.replace_if_shorter(start, new);
            }
            self.path.truncate(parent);
        }
    }

    /// Replaces the whole value, if that is shorter than the operations from `start` on.
    fn replace_if_shorter(&mut self, start: usize, value: &impl Serialize) {
        let end = self.ops.len();
        self.replace(value);
        let is_shorter = self.ops.len() - end < end - start;
        self.ops.drain(if is_shorter { start..end } else { end..self.ops.len() });
    }

    /// `whole` is `new` with its enum's tag, which a replacement must keep.
    pub(crate) fn variant<T: Diff>(&mut self, old: &T, new: &T, whole: &impl Serialize) {
        if T::BY_FIELD { old.diff(new, self) } else { self.replace(whole) }
    }

    pub fn replace<T: Serialize + ?Sized>(&mut self, value: &T) {
        for part in [br#"{"op":"replace","path":""#, &self.path[..], br#"","value":"#] {
            self.ops.extend_from_slice(part);
        }
        serde_json::to_writer(&mut self.ops, value).expect("a view's keys are all strings");
        self.ops.extend_from_slice(b"},");
    }

    pub fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    /// The operations as a JSON array.
    pub fn into_json(self) -> Box<RawValue> {
        RawValue::from_string(enclose(b"[".into(), &[&self], b"]")).expect("each operation is JSON")
    }

    /// The `patch` message that holds the operations of all these.
    pub fn message(patches: &[&Self], seq: u64, now: u64) -> String {
        let length: usize = patches.iter().map(|patch| patch.ops.len()).sum();
        let mut head = Vec::with_capacity(length + 64);
        let _ = write!(head, r#"{{"type":"patch","seq":{seq},"now":{now},"ops":["#);
        enclose(head, patches, b"]}")
    }
}

fn enclose(mut text: Vec<u8>, patches: &[&Patch], tail: &[u8]) -> String {
    patches.iter().for_each(|patch| text.extend_from_slice(&patch.ops));
    text.pop_if(|last| *last == b',');
    text.extend_from_slice(tail);
    String::from_utf8(text).expect("JSON is UTF-8")
}

impl<T: Diff> Diff for Option<T> {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        match (self, new) {
            (Some(old), Some(new)) => old.diff(new, patch),
            _ => patch.replace(new),
        }
    }
}

impl<T: Diff> Diff for Vec<T> {
    fn diff(&self, new: &Self, patch: &mut Patch) {
        if self.len() != new.len() {
            return patch.replace(new);
        }
        for (index, (old, new)) in self.iter().zip(new).enumerate() {
            patch.field(index, old, new);
        }
    }
}

/// These types are replaced whole when they change.
macro_rules! diff_whole {
    ($($type:ty),*) => {
        $(impl $crate::diff::Diff for $type {})*
    };
}

/// This struct is compared field by field. Leaving a field out does not compile.
macro_rules! diff_fields {
    ($type:ident { $($field:ident),* }) => {
        impl $crate::diff::Diff for $type {
            const BY_FIELD: bool = true;

            fn diff(&self, new: &Self, patch: &mut $crate::diff::Patch) {
                let $type { $($field),* } = self;
                $(patch.field(stringify!($field), $field, &new.$field);)*
            }
        }
    };
}

/// This enum has its tag among its variant's fields. It is replaced whole if the variant changes.
macro_rules! diff_variants {
    ($type:ident { $($variant:ident),* }) => {
        impl $crate::diff::Diff for $type {
            fn diff(&self, whole: &Self, patch: &mut $crate::diff::Patch) {
                match (self, whole) {
                    $((Self::$variant(old), Self::$variant(new)) => patch.variant(old, new, whole),)*
                    _ => patch.replace(whole),
                }
            }
        }
    };
}

pub(crate) use {diff_fields, diff_variants, diff_whole};

diff_whole!(bool, u8, u32, u64);

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(PartialEq, Serialize)]
    struct Sample {
        count: u8,
        slots: Vec<Option<u8>>,
    }

    diff_fields!(Sample { count, slots });

    #[test]
    fn only_what_changed_is_sent() {
        let old = Sample { count: 1, slots: vec![None, Some(2), Some(3)] };
        let new = Sample { count: 1, slots: vec![None, None, Some(3)] };
        assert_eq!(
            Patch::message(&[&Patch::between(&old, &new), &Patch::default()], 8, 120),
            r#"{"type":"patch","seq":8,"now":120,"ops":[{"op":"replace","path":"/slots/1","value":null}]}"#
        );
        assert!(Patch::between(&old, &old).is_empty());
    }

    #[test]
    fn many_changes_are_sent_in_the_shorter_way() {
        let ops = |length, changed| {
            let old = Sample { count: 1, slots: vec![None; length] };
            let mut new = Sample { count: 2, slots: old.slots.clone() };
            new.slots[..changed].fill(Some(1));
            let json = Patch::between(&old, &new).into_json();
            serde_json::from_str::<Vec<serde_json::Value>>(json.get()).unwrap()
        };
        assert_eq!(Vec::from_iter(ops(40, 40).iter().map(|op| &op["path"])), ["/count", "/slots"]);
        assert_eq!(ops(4000, 40).len(), 41);
    }

    #[test]
    fn a_list_that_changes_length_is_replaced() {
        let patch = Patch::between(
            &Sample { count: 1, slots: vec![] },
            &Sample { count: 2, slots: vec![Some(4)] },
        );
        assert_eq!(
            patch.into_json().get(),
            r#"[{"op":"replace","path":"/count","value":2},{"op":"replace","path":"/slots","value":[4]}]"#
        );
    }
}
