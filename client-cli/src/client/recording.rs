//! A downloaded replay, expanded into the views that a watcher had of the game.

use photofinish_protocol::{View, http::ReplayStep};
use serde::Deserialize;
use serde_json::Value;

use super::{Error, readable::read_view};

/// The parts of a downloaded replay that are used, so that no other can keep it from being read.
#[derive(Debug, Deserialize)]
pub struct ReplayBody {
    at: u64,
    view: Value,
    steps: Vec<ReplayStep<json_patch::Patch>>,
}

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

impl TryFrom<ReplayBody> for Recording {
    type Error = Error;

    fn try_from(replay: ReplayBody) -> Result<Self, Error> {
        let recorded = |json: &Value, at, opens| {
            let read = read_view(json).ok_or(Error::Outdated)?;
            Ok::<_, Error>(RecordedView { at, opens, view: read.view })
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
