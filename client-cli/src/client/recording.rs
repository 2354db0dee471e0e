//! A downloaded replay, expanded into the views that a watcher had of the game.

use photofinish_protocol::{View, http::Replay};
use serde::Deserialize;
use serde_json::Value;

use super::Error;

/// It has at least one view.
#[derive(Clone, Debug)]
pub struct Recording(Vec<RecordedView>);

#[derive(Clone, Debug)]
pub struct RecordedView {
    /// Milliseconds on the game clock.
    pub at: u64,
    /// True if a race or a search begins with this view.
    pub opens: bool,
    pub view: View,
}

impl Recording {
    pub fn views(&self) -> &[RecordedView] {
        &self.0
    }
}

impl TryFrom<Replay<Value, json_patch::Patch>> for Recording {
    type Error = Error;

    fn try_from(replay: Replay<Value, json_patch::Patch>) -> Result<Self, Error> {
        let recorded = |json: &Value, at, opens| {
            View::deserialize(json)
                .map(|view| RecordedView { at, opens, view })
                .map_err(|_| Error::Outdated)
        };
        let mut json = replay.view;
        let mut views = vec![recorded(&json, replay.at, false)?];
        for step in replay.steps {
            json_patch::patch(&mut json, &step.ops).map_err(|_| Error::Outdated)?;
            views.push(recorded(&json, step.at, step.opens)?);
        }
        Ok(Self(views))
    }
}
