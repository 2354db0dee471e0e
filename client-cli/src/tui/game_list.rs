//! Each game's screens.

use photofinish_protocol::{GameKind, GameView};

use super::{
    dr_shark, face_up,
    game_screen::{GameInfo, GameScreen},
};

pub fn game_info(game: GameKind) -> &'static GameInfo {
    match game {
        GameKind::FaceUp => &face_up::INFO,
        GameKind::DrShark => &dr_shark::INFO,
    }
}

pub fn new_screen(game: &GameView) -> Box<dyn GameScreen> {
    match game {
        GameView::FaceUp(_) => Box::<face_up::FaceUpScreen>::default(),
        GameView::DrShark(_) => Box::<dr_shark::DrSharkScreen>::default(),
    }
}
